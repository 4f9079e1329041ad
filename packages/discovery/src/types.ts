import type { Notice, SkippedFile, Source } from "@briefkit/text";

/** A rule that stays out of the prompt until it is needed, and is only named there. */
export interface DeferredRule {
  path: string;
  description: string;
  /** With any, the rule arrives as a hint when a matching path is touched. */
  globs: string[];
  chars: number;
}

export interface LeftOutFile extends SkippedFile {
  /** The file that loads in its place, where text is lost by that. */
  hiddenBy?: string;
  /** The name that it needs in order to be read, such as `AGENTS.md` or `*.mdc`. */
  rightName?: string;
}

/** What applies to a directory. Paths are relative to it, and no text has been scanned. */
export interface Discovery {
  /** In prompt order. */
  sources: Source[];
  deferred: DeferredRule[];
  /** Every other instruction file that was seen, and why it stays out. */
  skipped: LeftOutFile[];
  notices: Notice[];
}

export interface Project {
  /** The working directory, with links resolved. */
  cwd: string;
  /** The git root, else `cwd`. */
  root: string;
  inGit: boolean;
}
