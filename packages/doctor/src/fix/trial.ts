import path from "node:path";
import { AGENT_NAMES, discover, openAgents } from "@briefkit/discovery";
import { type Files, relativePath } from "@briefkit/files";
import { createSession, type Session, type SessionOptions } from "@briefkit/session";
import type { Check, Source } from "@briefkit/text";
import { isSafeToSend } from "../checks/lost/import-remedy.js";
import type { ImportRemedy } from "../checks/types.js";
import { remembering } from "../examine/remember.js";
import { withFile } from "./overlay.js";

interface Sent extends Source {
  whole: boolean;
}

interface Trial {
  session: Session;
  options: SessionOptions;
  /** The file to edit, and its text afterwards. */
  realPath: string;
  text: string;
}

/**
 * Tries an import on every agent before anything is written, and says why it must not be made.
 * Most agents have no scanner and some follow imports further than briefkit does, so each is asked.
 */
export async function objectionTo(
  remedy: ImportRemedy,
  { session, options, realPath, text }: Trial,
): Promise<string | undefined> {
  const files = remembering(session.files);
  const cwd = path.join(files.root, remedy.from);
  const shown = (file: string): string => relativePath(session.cwd, path.resolve(cwd, file));
  const check: Check = (content, how) =>
    session.check(content, { ...how, path: how?.path && shown(how.path) });
  const before = await sentToEach(files, { ...options, cwd, check });
  const after = await sentToEach(withFile(files, realPath, text), { ...options, cwd, check });
  for (const [agent, sources] of after) {
    const earlier = before.get(agent) ?? [];
    const added = sources.filter((now) => !earlier.some((old) => old.path === now.path));
    const unsafe = added.find((source) => !isSafeToSend(check(source.text, { path: source.path })));
    if (unsafe) return `it would load ${shown(unsafe.path)}, which is blocked or holds a secret`;
    const lost = earlier.find(
      (old) => old.whole && !sources.some((now) => now.whole && now.text.startsWith(old.text)),
    );
    if (lost) return `${shown(lost.path)} would no longer load whole with ${agent}`;
  }
  const target = relativePath(cwd, path.join(files.root, remedy.target));
  const arrives = after.get(remedy.agent)?.some((source) => source.path === target);
  return arrives ? undefined : "an import at the end of this file would have no effect";
}

async function sentToEach(
  files: Files,
  options: SessionOptions & { cwd: string },
): Promise<Map<string, Sent[]>> {
  const { cwd, env, signal } = options;
  let found: Source[] = [];
  const { report, home } = await createSession({
    ...options,
    async discover(how) {
      const discovery = await discover({ ...how, files });
      found = discovery.sources;
      return discovery;
    },
  });
  const statuses = new Map(report.files.map((file) => [file.path, file.status]));
  const own = found
    .filter((source) => statuses.get(source.path) !== "dropped")
    .map((source) => ({ ...source, whole: statuses.get(source.path) === "loaded" }));
  const sent = new Map<string, Sent[]>([["briefkit", own]]);
  const agents = await openAgents({ cwd, files, homes: [home.root, home.dir], env, paths: [], signal });
  for (const agent of AGENT_NAMES) {
    sent.set(
      agent,
      (await agents.atStart(agent)).map((source) => ({ ...source, whole: !source.cut })),
    );
  }
  return sent;
}
