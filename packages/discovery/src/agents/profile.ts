import type { Slot } from "../names.js";
import type { Group, Reach } from "./rules.js";

/** Which agent a profile describes, and how that is known. */
export interface AgentInfo {
  /** What `--agent` takes. */
  name: string;
  title: string;
  release: string;
  /** `observed`: that release was run, and what it sent to its model was compared. `read`: it was not. */
  basis: "observed" | "read";
  /** What comes from its source or documentation alone, and what is not modelled. */
  caveat: string;
  /** Whether it keeps a hostile file from its model. */
  scans?: boolean;
}

/** What `@path` does. It resolves beside the importer. */
export interface Imports {
  hops: number;
  /** A project's file can import nothing outside this. */
  within: "cwd" | "root";
  /** `code` is fences of both styles and code spans; `markup` adds indented code and comments. */
  ignoredIn: "backticks" | "code" | "markup";
  /** The characters, beside white space, that may come before it. */
  mayFollow?: string;
  /** What may follow the path without breaking it. */
  mayEndWith?: RegExp;
  /** Words that it never takes for a path. */
  ignores?: RegExp;
  /** Where it is plain text. */
  notIn?: readonly Slot[];
  /** Whether a file is sent again for each import of it. */
  repeats?: boolean;
  /** Whether any `@word` that is no file is replaced by an error comment. */
  mangles?: boolean;
}

/** How a rule's frontmatter limits it to some paths: by a YAML key, Cursor's way, or not at all. */
export type Scoping = { key: string; alwaysOn: readonly string[] } | "cursor" | "none";

export interface Limit {
  /** `setting` is the user's `context_file_max_chars`. */
  max: number | "setting";
  unit: "bytes" | "characters";
  /** `all`: the files share it, and spend it in loading order. */
  per: "file" | "all";
  keeps: "start" | "ends";
  /** The files that it holds for. Default: all of the project's. */
  only?: RegExp;
}

/** A JSON or TOML file of the agent's that changes its rules. */
export interface Setting {
  file: string;
  directories: Reach;
  /** The file is parsed only if it has this in it. */
  mentions: RegExp;
  /** `get` takes the keys on the way to a value. */
  apply(profile: Profile, get: (...keys: string[]) => unknown): Profile;
}

/** One agent's loading rules. */
export interface Profile extends Omit<AgentInfo, "name"> {
  atStart: readonly Group[];
  /** What arrives from a subdirectory once a path in it is touched. */
  onTouch?: readonly Group[];
  /** Sorts the project's files, which otherwise come group by group. */
  sortedBy?: "depth" | "path";
  /** Whether a name in other letter case stands in for a missing one. */
  anyCase?: boolean;
  /** Globs for absolute paths that it leaves out. */
  excludes?: readonly string[];
  settings?: readonly Setting[];
  imports?: Imports;
  /** For each rule folder that it reads. */
  scoping?: Readonly<Record<Slot, Scoping>>;
  /** What loads only once: the same text, the same file behind links, or the same path. */
  once: "text" | "file" | "path";
  limits?: readonly Limit[];
  /** A larger file is skipped whole. */
  maxFileBytes?: number;
  /** Files whose frontmatter it removes, beside rules. */
  dropsFrontmatterOf?: RegExp;
  dropsComments?: boolean;
  /** Whether it skips a file that is not UTF-8. The others send it garbled. */
  needsUtf8?: boolean;
}
