import type { Slot } from "../names.js";
import type { Group } from "./rules.js";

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

/** What `@path` does. It always needs white space before it, and resolves beside the importer. */
export interface Imports {
  hops: number;
  /** A project's file can import nothing outside this. */
  within: "cwd" | "root";
  /** `code` is fences of both styles and code spans. */
  ignoredIn: "code" | "backticks";
  /** What may follow the path without breaking it. */
  mayEndWith?: RegExp;
  /** Files in which it is plain text. */
  notIn?: RegExp;
  /** Whether any `@word` that is no file is replaced by an error comment. */
  mangles?: boolean;
}

/** How a rule's frontmatter limits it to some paths: by a YAML key, Cursor's way, or not at all. */
export type Scoping = { key: string } | "cursor" | "none";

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

/** One agent's loading rules. */
export interface Profile extends Omit<AgentInfo, "name"> {
  atStart: readonly Group[];
  /** What arrives from a subdirectory once a path in it is touched. */
  onTouch?: readonly Group[];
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
