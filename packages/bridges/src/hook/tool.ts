import path from "node:path";
import { openAgents } from "@briefkit/discovery";
import { isInside } from "@briefkit/files";
import { createSession, type Session } from "@briefkit/session";
import { countChars } from "@briefkit/text";
import { noticeLine } from "../notice-line.js";
import { type Conversation, knowing } from "./conversation.js";
import type { HostFiles } from "./host-files.js";
import type { ToolArgs } from "./hosts.js";
import { joined, roomAfter, withLimitAdvice } from "./limit.js";
import type { Call, Turn } from "./turn.js";

const MAX_HOST_PATHS = 100;
const MAX_PATH_CHARS = 4096;
const MAX_TOLD = 500;

/** The hints that a tool call walks into, without those that the host loads by itself. */
export async function onTool(call: Call, conversation: Conversation): Promise<Turn> {
  const { host, event, options } = call;
  const { cwd } = conversation;
  const resume = (snapshot: Conversation["snapshot"]): Promise<Session> =>
    createSession({ ...options, cwd, resume: snapshot });
  let session = await resume(conversation.snapshot);
  const loaded = event.hostLoads ? await loadedByHost(call, session, conversation.hostFiles) : undefined;
  const snapshot = knowing(conversation.snapshot, loaded?.fingerprints ?? {});
  if (loaded) session = await resume(snapshot);

  const toolCall = { tool: event.tool, args: placed(call, conversation) };
  const room = roomAfter(host, loaded?.warning ?? "");
  let hint = await session.hintsFor(toolCall, { maxChars: room });
  // Hints are measured in code points, of which the host may count one as up to four.
  while (host.size(hint.text) > room) {
    const maxChars = Math.floor((countChars(hint.text) * room) / host.size(hint.text));
    session = await resume(snapshot);
    hint = await session.hintsFor(toolCall, { maxChars });
  }

  const hostFiles = [...conversation.hostFiles, ...(loaded?.paths ?? [])];
  const ours = hint.notices
    .filter((notice) => !hostFiles.includes(notice.path ?? ""))
    .map((notice) => withLimitAdvice(host, notice));
  const notices = [...(loaded?.notices ?? []), ...ours].filter(
    (notice) => !conversation.told.includes(noticeLine(notice)),
  );
  return {
    text: joined([loaded?.warning ?? "", hint.text]),
    notices,
    conversation: {
      ...conversation,
      hostFiles,
      told: [...conversation.told, ...notices.map(noticeLine)].slice(-MAX_TOLD),
      snapshot: session.snapshot(),
      shellDirectory: call.cwd === cwd ? undefined : call.cwd,
    },
  };
}

/** The call's arguments, with the directory that its relative paths start from. */
function placed(
  { host, event: { args }, cwd: now }: Call,
  { cwd, shellDirectory = cwd }: Conversation,
): ToolArgs {
  if (typeof args.workdir === "string") return { ...args, workdir: path.resolve(now, args.workdir) };
  const hasMoved =
    host.reportsCwdAfterCommand && typeof args.command === "string" && /\b(?:cd|pushd)\s/.test(args.command);
  if (hasMoved) return { ...args, workdir: shellDirectory, cwd: now };
  return now === cwd ? args : { ...args, workdir: now };
}

/** The files that the host adds after this call and had not loaded before, if there are any. */
async function loadedByHost(
  { host, event, cwd, options }: Call,
  session: Session,
  known: readonly string[],
): Promise<HostFiles | undefined> {
  const { file_path, absolute_path, dir_path, path: one, paths } = event.args;
  const touched = [file_path, absolute_path, dir_path, one, paths]
    .flat()
    .filter(
      (file): file is string =>
        typeof file === "string" && file.length <= MAX_PATH_CHARS && !file.includes("\0"),
    )
    .slice(0, MAX_HOST_PATHS);
  const { files, home, check } = session;
  const agents = await openAgents({
    cwd: session.cwd,
    files,
    homes: [home.root, home.dir],
    env: options.env,
    paths: [],
  });
  const seen = new Set(known);
  const sources = [];
  for (const file of touched) {
    const found = await agents.onTouch(host.name, withRealStart(path.resolve(cwd, file), event.cwd, cwd));
    sources.push(...found.filter((source) => !seen.has(source.path) && seen.add(source.path)));
  }
  if (sources.length === 0) return undefined;
  return (await import("./host-files.js")).examineHostFiles(host, agents, sources, check);
}

/** The host names paths from the directory it was given, which may be a link to ours. */
function withRealStart(file: string, given: string | undefined, real: string): string {
  return given !== undefined && isInside(given, file) ? path.join(real, path.relative(given, file)) : file;
}
