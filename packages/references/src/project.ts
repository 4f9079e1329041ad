import path from "node:path";
import { createFiles, userDirectory } from "@briefkit/files";
import type { KindContext, ProjectOptions } from "./types.js";

export async function openProject({
  cwd: given = ".",
  root,
  files,
  signal,
}: ProjectOptions): Promise<KindContext> {
  const cwd = path.resolve(given);
  if (files) return { cwd, files, signal };
  const project =
    root ?? (await findWorkTree({ cwd, files: createFiles({ root: cwd }), signal }, cwd)) ?? cwd;
  return { cwd, files: createFiles({ root: project, homes: defaultHomes() }), signal };
}

/** The nearest directory, at or above `from`, that has a `.git`. */
export async function findWorkTree(
  { files, signal }: KindContext,
  from: string,
): Promise<string | undefined> {
  for (let place = from; ; place = path.dirname(place)) {
    if ((await files.stat(path.join(place, ".git"), { origin: "user", signal })).ok) return place;
    if (place === path.dirname(place)) return undefined;
  }
}

/** Where a home may be when nobody has said, so that its keys are denied all the same. */
function defaultHomes(): string[] {
  const { HERMES_HOME, LOCALAPPDATA } = process.env;
  const userDir = userDirectory();
  const homes = [
    HERMES_HOME,
    userDir && path.join(userDir, ".hermes"),
    LOCALAPPDATA && path.join(LOCALAPPDATA, "hermes"),
  ];
  return homes.flatMap((home) => home || []);
}
