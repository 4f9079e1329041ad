import { createFiles, type Files } from "@briefkit/files";
import type { Source } from "@briefkit/text";
import { briefkit, merged } from "./agents/briefkit.js";
import type { LoadingRules } from "./agents/rules.js";
import type { Look } from "./gather.js";
import { load } from "./load.js";
import { ancestors, findProject } from "./project.js";
import { createReader } from "./reader.js";
import { skillFolderNotices } from "./skill-folders.js";
import type { Discovery } from "./types.js";

export interface DiscoverOptions {
  cwd: string;
  /** Loads every kind of file from the git root down, not only the first kind. */
  merge?: boolean;
  /** Also walks the tree, and lists the files below `cwd` under `skipped`. A list of their paths saves the walk. */
  nested?: boolean | readonly string[];
  /** Guarded access to the project. With it, `cwd` must be the one that `findProject` gave. */
  files?: Files;
  /** Says which sources a scanner will block, so that their imports are not followed. */
  isBlocked?: (source: Source) => boolean;
  /** Skill folders that already load, and so need no notice. */
  skillDirs?: readonly string[];
  signal?: AbortSignal;
}

/** Finds the instruction files that apply to a directory, and says why the others do not. */
export async function discover(options: DiscoverOptions): Promise<Discovery> {
  const { rules, newLook } = await prepare(options);
  const look = newLook(options.signal);
  const directories = ancestors(look.cwd, look.reader.files.root);
  const { sources, deferred, skipped, notices } = await load(look, rules.atStart, directories);
  notices.push(...(await skillFolderNotices(look.reader, look.cwd, directories, options.skillDirs ?? [])));
  const atStart = { sources, deferred, skipped, notices };
  if (!options.nested) return atStart;
  const paths = options.nested === true ? undefined : options.nested;
  return (await import("./nested.js")).withNestedFiles(atStart, rules, () => newLook(options.signal), paths);
}

/** The rules to follow, and a way to take a fresh look at the disk. */
export async function prepare(
  options: DiscoverOptions,
): Promise<{ rules: LoadingRules; newLook: (signal?: AbortSignal) => Look }> {
  const project = options.files ? undefined : await findProject(options.cwd, options);
  const cwd = project?.cwd ?? options.cwd;
  const files = options.files ?? createFiles({ root: project?.root ?? cwd });
  const rules = options.merge ? merged : briefkit;
  const { isBlocked } = options;
  return {
    rules,
    newLook: (signal) => ({
      reader: createReader(files, signal),
      cwd,
      importHops: rules.importHops,
      isBlocked,
    }),
  };
}
