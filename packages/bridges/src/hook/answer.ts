import fs from "node:fs";
import path from "node:path";
import { resolveHome } from "@briefkit/config";
import { isInside } from "@briefkit/files";
import type { SessionOptions } from "@briefkit/session";
import { ASSUMED_CONTEXT_LENGTH, clip, type Notice, plural, toWellFormed } from "@briefkit/text";
import { noticeLine } from "../notice-line.js";
import { readEvent } from "./event.js";
import { hostNamed } from "./hosts.js";
import { pruneRecords, recordFile, startOf, withRecord } from "./store.js";
import { takeTurn } from "./take-turn.js";
import type { Call, Turn } from "./turn.js";

const MAX_LINES_SHOWN = 5;
const MAX_LINE_CHARS = 500;
// How our own rules rank a project's files is for `briefkit explain` to say, and not for every session.
const NOT_SHOWN = ["shadowed", "out-of-scope", "unsupported"];

export interface HookAnswer {
  /** For standard output. Absent when there is nothing to say. */
  output?: {
    /** The host gives this to its model. */
    hookSpecificOutput?: { hookEventName: string; additionalContext: string };
    /** The host shows this to the user. */
    systemMessage?: string;
  };
  notices: Notice[];
}

/** Answers one event of an agent's hooks. `cwd` counts only where the event names no directory. */
export async function answerHook(
  agent: string | undefined,
  readInput: () => Promise<string>,
  given: Pick<SessionOptions, "cwd" | "home" | "profile" | "merge" | "contextLength" | "env"> = {},
): Promise<HookAnswer> {
  const host = hostNamed(agent);
  const event = readEvent(host, await readInput());
  if ("level" in event) return { notices: [event] };
  // Gemini CLI sends this before every request, whether it then compresses or not.
  if (event.kind === "compress" && event.cause !== "manual") return { notices: [] };

  const home = await resolveHome(given);
  const options = {
    ...given,
    home: home.root,
    profile: home.profile,
    // config.yaml gives the window of our own agent's model, which is not the host's.
    contextLength: given.contextLength ?? ASSUMED_CONTEXT_LENGTH,
  };
  const call = {
    host,
    event,
    home,
    options,
    cwd: realPath(path.resolve(given.cwd ?? ".", event.cwd ?? ".")),
  };
  const { text, notices } = await recorded(call);

  const systemMessage = forUser(notices);
  const output = {
    ...(text && { hookSpecificOutput: { hookEventName: event.name, additionalContext: toWellFormed(text) } }),
    ...(systemMessage && { systemMessage }),
  };
  return { output: text || systemMessage ? output : undefined, notices };
}

async function recorded(call: Call): Promise<Turn> {
  const homeDir = call.home.dir;
  const { sessionId, agentId, kind } = call.event;
  if (sessionId === undefined) return takeTurn(call);
  const file = recordFile(homeDir, call.host.name, sessionId, agentId);
  const turn = await withRecord(file, (saved) => {
    // A subagent is first heard of after a tool call, which may have run in a subdirectory.
    const parent = agentId && !saved ? startOf(recordFile(homeDir, call.host.name, sessionId)) : undefined;
    return takeTurn({ ...call, startedIn: parent && isInside(parent, call.cwd) ? parent : undefined }, saved);
  });
  if (kind === "start") pruneRecords(file);
  return turn;
}

function realPath(directory: string): string {
  try {
    return fs.realpathSync.native(directory);
  } catch {
    // A command may have removed the directory that it ran in.
    return directory;
  }
}

/** Hosts hide the standard error of a hook that succeeds. */
function forUser(notices: readonly Notice[]): string {
  const shown = notices.filter(({ level, code }) => level !== "info" && !NOT_SHOWN.includes(code));
  const lines = shown
    .slice(0, MAX_LINES_SHOWN)
    .map((notice) => `briefkit ${clip(noticeLine(notice), MAX_LINE_CHARS)}`);
  const more = shown.length - lines.length;
  return toWellFormed(
    [...lines, ...(more > 0 ? [`and ${plural(more, "more warning")}: see briefkit doctor`] : [])].join("\n"),
  );
}
