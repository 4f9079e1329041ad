import type { Slot } from "../names.js";

/** Files that an agent looks for together. */
export interface Group {
  slots: readonly Slot[];
  /** Where it looks, in loading order. `nearest` goes up from the working directory and stops at a file. */
  directories: "cwd" | "root-to-cwd" | "nearest";
  /** Which of a directory's files load. */
  take: "first-with-content" | "all";
  /** Used only while no earlier group has found content. */
  fallback?: boolean;
}

/** How one agent finds its instruction files. */
export interface LoadingRules {
  atStart: readonly Group[];
  /** What arrives from a subdirectory once a path in it is touched. */
  onTouch: readonly Group[];
  /** How deep `@path` imports go. */
  importHops: number;
}
