import type { Slot } from "../names.js";

/** Where an agent looks, in loading order. The root is the git root, else the working directory. */
export type Reach =
  | "cwd"
  | "root"
  | "root-to-cwd"
  /** Up from the working directory to the root, stopping at a file. */
  | "nearest"
  /** From the top of the file system, past the git root. */
  | "top-to-cwd"
  | "cwd-to-root"
  /** The same, but outside git on to the top of the file system. */
  | "cwd-upward"
  | "root-and-cwd"
  /** Up from the working directory to the root, without either. */
  | "between"
  | OwnDirectory;

/** A directory of the agent's own: under `~`, or absolute. */
export interface OwnDirectory {
  path: string;
  /** The environment variable that moves it. */
  movedBy?: string;
}

/** Files that an agent looks for together. */
export interface Group {
  slots: readonly Slot[];
  directories: Reach;
  /** Which of a directory's files load. Under `first`, even an empty file hides the rest. */
  take: "first" | "first-with-content" | "all";
  /** Used only while no earlier group has found content. */
  fallback?: boolean;
  /** Not used once an earlier group has found one of these files, in any directory of the same kind. */
  yieldsTo?: { slots: readonly Slot[]; evenEmpty?: boolean };
}

/** How one agent finds its instruction files. */
export interface LoadingRules {
  atStart: readonly Group[];
  /** What arrives from a subdirectory once a path in it is touched. */
  onTouch: readonly Group[];
  /** How deep `@path` imports go. */
  importHops: number;
}
