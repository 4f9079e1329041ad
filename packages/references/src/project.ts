import path from "node:path";
import { createFiles } from "@briefkit/files";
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
  return { cwd, files: createFiles({ root: project }), signal };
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
