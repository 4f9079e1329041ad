import path from "node:path";
import { BriefkitError, compareText, type Notice } from "@briefkit/text";
import { mayBeDenied } from "./deny-list.js";
import { onDisk } from "./disk.js";
import type { IgnoreRules } from "./gitignore.js";
import { relativePath } from "./paths.js";
import type { DirEntry, Files, Listing, Refusal } from "./types.js";

const QUICK_LIST_TIMEOUT_MS = 5000;

export interface WalkEntry {
  /** Relative to the walked directory, with `/`. */
  path: string;
  /** A link is listed, and never entered. */
  kind: DirEntry["kind"];
  /** Git ignores this file. Only with `gitignore: "directories"`. */
  ignored?: true;
}

export interface WalkOptions {
  /** Default: true. `"directories"` skips ignored directories but keeps ignored files. */
  gitignore?: boolean | "directories";
  /** Asked about each ignored entry. True keeps it, as git keeps a file that it tracks. */
  evenIfIgnored?(path: string): Promise<boolean>;
  /** True leaves a directory out, with all that is under it. */
  skipDirectory?(path: string, name: string): boolean;
  /** False leaves an entry out of the result. A directory is still entered. */
  filter?(path: string, kind: DirEntry["kind"], name: string): boolean;
  /** 1 lists the directory's own entries alone. */
  maxDepth?: number;
  /** Stops the walk at this many entries. */
  maxEntries?: number;
  signal?: AbortSignal;
}

export interface Walk {
  /** Shallow ones first, then by directory and name. */
  entries: WalkEntry[];
  /** False when `maxEntries` stopped the walk. */
  complete: boolean;
  /** What could not be read or is denied. Paths are relative to the walked directory. */
  notices: Notice[];
}

interface Visit {
  kept: WalkEntry[];
  /** The rules in force for the subdirectories to enter, and their names. */
  rules?: IgnoreRules;
  enter: string[];
  notices: Notice[];
}

/**
 * Lists a directory of the project and all that is under it, without `.git` or what is denied.
 * The directory itself is entered even if git ignores it. Throws when it cannot be listed.
 */
export async function walk(files: Files, directory: string, options: WalkOptions = {}): Promise<Walk> {
  const {
    gitignore = true,
    evenIfIgnored,
    skipDirectory,
    filter,
    maxDepth = Infinity,
    maxEntries = Infinity,
    signal,
  } = options;
  const [{ traverse }, { rulesAbove }] = await Promise.all([
    import("./traverse.js"),
    import("./gitignore.js"),
  ]);
  const top = await files.stat(directory, { signal });
  if (!top.ok) throw new BriefkitError(top.code, top.reason, { path: directory });
  if (top.kind !== "directory")
    throw new BriefkitError("not-directory", "is not a directory", { path: directory });
  const start = top.realPath;
  const notices: Notice[] = [];
  const visits = new Map<string, Visit>();
  const ignoredButEntered = new Set<string>();
  const reportTo = (list: Notice[]) => (notice: Notice) =>
    list.push({ ...notice, path: relativePath(start, notice.path ?? start) });
  const outerRules = gitignore ? await rulesAbove(files, start, reportTo(notices), signal) : undefined;
  let found = 0;

  async function visit(way: string): Promise<string[]> {
    if (found > maxEntries) return [];
    const place = path.join(start, way);
    const listing = way === "" ? await files.list(place, { signal }) : await listKnown(files, place, signal);
    const here: Visit = { kept: [], enter: [], notices: [] };
    visits.set(way, here);
    if (!listing.ok) {
      if (way === "") throw new BriefkitError(listing.code, listing.reason, { path: directory });
      here.notices.push({
        level: "warning",
        code: "directory-unreadable",
        message: listing.reason,
        path: way,
      });
      return [];
    }
    const inherited = way === "" ? outerRules : visits.get(parentOf(way))?.rules;
    here.rules = await inherited?.enter(place, listing.entries, reportTo(here.notices));
    for (const { name, kind } of listing.entries) {
      const entryPath = way === "" ? name : `${way}/${name}`;
      const isDirectory = kind === "directory";
      if (name === ".git" || (isDirectory && skipDirectory?.(entryPath, name))) continue;
      const wanted = filter?.(entryPath, kind, name) ?? true;
      if (!wanted && !isDirectory) continue;
      const matched = ignoredButEntered.has(way) || here.rules?.ignores(name, isDirectory);
      const ignored = matched && !(evenIfIgnored && (await evenIfIgnored(entryPath)));
      if (matched && !ignored && isDirectory) ignoredButEntered.add(entryPath);
      if (ignored && (isDirectory || gitignore === true)) continue;
      const denied = (isDirectory || mayBeDenied(name)) && files.deniedReason(path.join(place, name));
      if (denied) {
        const message = `is on the deny list: ${denied}`;
        here.notices.push({ level: "info", code: "denied", message, path: entryPath });
        continue;
      }
      if (wanted && ++found > maxEntries) break;
      if (wanted) here.kept.push(ignored ? { path: entryPath, kind, ignored } : { path: entryPath, kind });
      if (isDirectory && depthOf(entryPath) < maxDepth) here.enter.push(name);
    }
    return here.enter;
  }

  // An early stop must fall on the same entry every time, so it reads one directory after another.
  const directories = await traverse(visit, { inOrder: maxEntries !== Infinity });
  const ordered = shallowFirst(directories).flatMap((way) => visits.get(way) ?? []);
  return {
    entries: ordered.flatMap(({ kept }) => kept),
    complete: found <= maxEntries,
    notices: notices.concat(ordered.flatMap((each) => each.notices)),
  };
}

/** A subdirectory that was just checked needs no resolving, which would double a walk's system calls. */
function listKnown(files: Files, realPath: string, signal?: AbortSignal): Promise<Listing | Refusal> {
  return onDisk("list", [realPath], { timeoutMs: QUICK_LIST_TIMEOUT_MS, signal }).then(
    (entries) => ({ ok: true, realPath, entries: entries.sort((a, b) => compareText(a.name, b.name)) }),
    () => files.list(realPath, { signal }),
  );
}

function parentOf(way: string): string {
  return way.slice(0, Math.max(0, way.lastIndexOf("/")));
}

function depthOf(way: string): number {
  return way === "" ? 0 : way.split("/").length;
}

function shallowFirst(ways: string[]): string[] {
  return ways
    .map((way) => ({ way, depth: depthOf(way), key: way.replaceAll("/", "\0") }))
    .sort((a, b) => a.depth - b.depth || compareText(a.key, b.key))
    .map(({ way }) => way);
}

/** Whether git would ignore a path of the project, which need not exist, such as a build's output. */
export async function wouldIgnore(
  files: Files,
  file: string,
  { signal }: Pick<WalkOptions, "signal"> = {},
): Promise<boolean> {
  return (await import("./gitignore.js")).ignoresPath(files, file, signal);
}
