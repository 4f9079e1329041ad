import path from "node:path";
import { expandTilde, isInside } from "@briefkit/files";
import type { Reader } from "./reader.js";

/** The existing file that an import names, tried from each base in turn. It may lie outside the project. */
export async function resolveImport(
  reader: Reader,
  spellings: readonly string[],
  bases: readonly string[],
): Promise<string | undefined> {
  const { files, signal } = reader;
  let outside: string | undefined;
  for (const spelling of spellings) {
    const typed = expandTilde(spelling.replaceAll("\\", "/"));
    // On Windows, even looking at a network path sends credentials to its host.
    if (typed.startsWith("//")) continue;
    const places = bases.map((base) => path.resolve(base, typed));
    // `@/docs/style.md` is how many projects spell "from the root".
    if (typed.startsWith("/")) places.push(path.join(files.root, typed));
    for (const file of new Set(places)) {
      if (isInside(files.root, file)) {
        const entry = await reader.find(file);
        if (entry && entry.kind !== "directory") return path.join(path.dirname(file), entry.name);
        if (entry || !(await isBehindGuard(reader, file))) continue;
      }
      const found = outside ? undefined : await files.stat(file, { origin: "user", signal });
      if (found?.ok && found.kind !== "directory") outside = file;
    }
  }
  return outside;
}

/** Whether a path is missing from the listings only because a folder on its way may not be listed. */
async function isBehindGuard(reader: Reader, file: string): Promise<boolean> {
  for (
    let folder = path.dirname(file);
    folder.length > reader.files.root.length;
    folder = path.dirname(folder)
  ) {
    if (await reader.find(folder)) return !(await reader.list(folder)).ok;
  }
  return false;
}
