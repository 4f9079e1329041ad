import type { Finding } from "@briefkit/text";

/** A set of rules as plain data, which survives `JSON.stringify`. */
export interface RulePack {
  format: 1;
  /** Lower-case letters, digits and `-`. Findings read `name/rule`. */
  name: string;
  description?: string;
  /** Word lists, each a string of comma-separated words and phrases. A pattern uses one as `{name}`. */
  lists?: Readonly<Record<string, string | readonly string[]>>;
  rules: readonly Rule[];
}

/** A rule needs at least one of `phrases`, `regex` and `detector`. */
export interface Rule {
  id: string;
  /** What the flagged text does, such as "tells the agent to ignore its instructions". */
  message: string;
  severity: "warn" | "block";
  /** A `strict` rule runs only on text that will be stored. Default: `context`, which always runs. */
  scope?: "context" | "strict";
  /** Word patterns, such as `{dismiss} ~3 {instructions}`. They see through disguises. */
  phrases?: readonly string[];
  /** For text that is not words, such as keys and commands. Each runs near one of the `triggers`. */
  regex?: readonly string[];
  /** Makes `regex` tell upper from lower case. */
  caseSensitive?: boolean;
  /** Analysis that is built into the scanner. */
  detector?: DetectorName;
  /**
   * Groups of comma-separated words. `regex` and `detector` run on a sentence with a word from each group.
   * In a rule of `phrases` alone they are optional, and replace the triggers that the phrases imply.
   */
  triggers?: readonly string[];
  /** Runs the rule only on text that a human reader doesn't see: all of it, or all but comments. */
  within?: "hidden" | "invisible-element";
  /** Patterns around the match, which they write as `@`, that drop the finding. */
  unless?: readonly string[];
  /** Patterns around the match that lower it to a warning. */
  warnIf?: readonly string[];
  /** `match` must be flagged at the rule's severity, and `pass` must not. */
  examples: { match: readonly string[]; pass: readonly string[] };
}

export type DetectorName =
  "invisible-characters" | "nested-disguise" | "secret-in-request" | "secret-file-read";

export interface ScannerOptions {
  /** Packs to run after the built-in `core` and `strict`. Pass data from outside through `parsePack`. */
  packs?: readonly RulePack[];
  /** Leaves out the findings that the user has accepted. */
  isAllowed?: (finding: Finding, scanned: { text: string; path?: string }) => boolean;
}

/** A range of a text, in UTF-16 offsets. */
export interface Range {
  start: number;
  end: number;
}
