import { DEPENDENCY_FOLDERS } from "@briefkit/discovery";
import { type Files, walk } from "@briefkit/files";
import type { Notice } from "@briefkit/text";

// These are often tracked, and then instructions may point into them.
const TRACKED_DEPENDENCIES = ["vendor", "third_party"];

/** What one walk saw. Paths start at the project's root, which is `""`. */
export interface Tree {
  /** Everything but directories. Ignored files are here; the contents of ignored directories are not. */
  files: readonly string[];
  has(path: string): boolean;
  /** Whether this is a directory that was entered and holds something, so that a name missing from it is known to be missing. */
  isListed(path: string): boolean;
  namesIn(directory: string): string[];
  /** The files and directories with this name, in any letter case. */
  named(name: string): readonly string[];
  notices: Notice[];
}

export async function readTree(files: Files, signal?: AbortSignal): Promise<Tree> {
  const found: string[] = [];
  const directories: string[] = [];
  const { notices } = await walk(files, ".", {
    gitignore: "directories",
    skipDirectory: (path, name) => {
      directories.push(path);
      return DEPENDENCY_FOLDERS.has(name) && !TRACKED_DEPENDENCIES.includes(name);
    },
    // Taking names here spares the walk an ignore test for each file.
    filter: (path, kind) => {
      if (kind !== "directory") found.push(path);
      return false;
    },
    signal,
  });
  const all = directories.concat(found);
  // Most projects need few of these, and each costs a pass over every path.
  let paths: Set<string> | undefined;
  let byParent: Map<string, string[]> | undefined;
  let byName: Map<string, string[]> | undefined;
  const children = (): Map<string, string[]> => {
    byParent ??= groupBy(all, parentOf);
    return byParent;
  };
  return {
    files: found,
    has(path) {
      paths ??= new Set(all).add("");
      return paths.has(path);
    },
    isListed: (path) => children().has(path),
    namesIn: (directory) => children().get(directory)?.map(nameOf) ?? [],
    named(name) {
      byName ??= groupBy(all, (path) => nameOf(path).toLowerCase());
      return byName.get(name.toLowerCase()) ?? [];
    },
    notices,
  };
}

export function groupBy<T>(items: Iterable<T>, keyOf: (item: T) => string): Map<string, T[]> {
  const groups = new Map<string, T[]>();
  for (const item of items) {
    const key = keyOf(item);
    const group = groups.get(key);
    if (group) group.push(item);
    else groups.set(key, [item]);
  }
  return groups;
}

export function parentOf(path: string): string {
  return path.slice(0, Math.max(0, path.lastIndexOf("/")));
}

export function nameOf(path: string): string {
  return path.slice(path.lastIndexOf("/") + 1);
}

export function under(directory: string, name: string): string {
  return directory === "" ? name : `${directory}/${name}`;
}

/** A directory and those above it, nearest first. */
export function upFrom(directory: string): string[] {
  return directory === "" ? [""] : [directory, ...upFrom(parentOf(directory))];
}

export function isWithin(directory: string, path: string): boolean {
  return directory === "" || path === directory || path.startsWith(`${directory}/`);
}
