import type { Examination } from "../examine/examine.js";

/** Something wrong with a project's instruction files. */
export interface Problem {
  /** The name of the check, which also switches it off. */
  check: string;
  /** Matters of taste are `info`, and never fail a run. */
  severity: "error" | "warning" | "info";
  /** Relative to the working directory, with `/`. */
  path: string;
  /** 1 for a problem of the whole file. */
  line: number;
  message: string;
  /** What to do about it. */
  fix: string;
  /** `--fix` does it. */
  fixable?: true;
}

/** Every automatic fix adds one line to one file, so none can lose text. Paths start at the project's root. */
export type Remedy = ImportRemedy | { kind: "ignore"; into: string; pattern: string };

export interface ImportRemedy {
  kind: "import";
  into: string;
  target: string;
  /** Who is to get the target: `briefkit` or another agent. */
  agent: string;
  /** The directory in which it starts. */
  from: string;
}

/** What a check reports. */
export interface Symptom extends Pick<Problem, "path" | "message" | "fix"> {
  line?: number;
  /** Default: the check's own. */
  severity?: Problem["severity"];
  remedy?: Remedy;
}

export interface DoctorCheck {
  name: string;
  severity: Problem["severity"];
  description: string;
  run(examination: Examination): Symptom[] | Promise<Symptom[]>;
}
