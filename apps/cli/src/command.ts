import { BriefkitError } from "@briefkit/text";

export interface Flag {
  /** What help calls the flag's value. A flag without one is a switch. */
  value?: string;
  short?: string;
  choices?: readonly string[];
  help: string;
}

/** A parsed command line. */
export interface Invocation {
  /** The words that are not flags. */
  args: string[];
  /** Absolute, after `-C`. */
  cwd: string;
  json: boolean;
  /** The shared flags, as `createSession` takes them. */
  sessionOptions: { cwd: string; home?: string; profile?: string; contextLength?: number; merge?: boolean };
  has(flag: string): boolean;
  /** The last value given for a flag. */
  value(flag: string): string | undefined;
  values(flag: string): string[];
  /** Makes a path from the command line absolute: from `cwd`, or from the user's directory after `~`. */
  resolve(path: string): string;
}

/** 0: done. 1: findings, or a refused action. 2: wrong usage or unusable input. */
export type ExitCode = 0 | 1 | 2;

export interface Command {
  /** Each form of the command, without the leading `briefkit`. */
  usage: readonly string[];
  /** How many words it takes at most. */
  maxArgs: number;
  flags?: Readonly<Record<string, Flag>>;
  examples: readonly string[];
  /** A thrown `BriefkitError` is printed, and exits with 2. */
  run(invocation: Invocation): Promise<ExitCode>;
}

export function usageError(reason: string, fix?: string): BriefkitError {
  return new BriefkitError("usage", reason, { fix });
}
