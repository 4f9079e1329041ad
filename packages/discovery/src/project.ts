import path from "node:path";
import { createFiles } from "@briefkit/files";
import { BriefkitError } from "@briefkit/text";
import type { Project } from "./types.js";

/** Finds the git root above a directory without starting git. A `.git` file marks one too. */
export async function findProject(
  directory: string,
  { timeoutMs, signal }: { timeoutMs?: number; signal?: AbortSignal } = {},
): Promise<Project> {
  const files = createFiles({ root: directory, timeoutMs });
  const start = await files.stat(".", { origin: "user", signal });
  if (!start.ok) throw new BriefkitError("no-directory", start.reason, { path: directory });
  if (start.kind !== "directory") {
    const fix = `Name the directory that holds it: ${path.dirname(directory)}`;
    throw new BriefkitError("no-directory", "is not a directory", { path: directory, fix });
  }
  const cwd = start.realPath;
  for (const root of ancestors(cwd).reverse()) {
    const marker = await files.stat(path.join(root, ".git"), { origin: "user", signal });
    if (marker.ok) return { cwd, root, inGit: true };
  }
  return { cwd, root: cwd, inGit: false };
}

/** From `top`, or from the top of the file system, down to `directory`. */
export function ancestors(directory: string, top?: string): string[] {
  const chain = [directory];
  for (let current = directory; current !== top && path.dirname(current) !== current; ) {
    current = path.dirname(current);
    chain.push(current);
  }
  return chain.reverse();
}
