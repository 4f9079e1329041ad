import type { discover } from "@briefkit/discovery";
import type { loadMemory, Memory } from "@briefkit/memory";
import type { loadSoul } from "@briefkit/personality";
import type { buildPrompt, PromptInput } from "@briefkit/prompt-builder";
import type { loadSkills } from "@briefkit/skills";
import type { Check, CountTokens, Fit } from "@briefkit/text";
import type { CompressionOptions } from "./compress.js";
import type { ReferenceOptions } from "./expand.js";
import type { Snapshot } from "./snapshot.js";

/** The functions that build a prompt. Whatever a loader returns is still scanned and cut. */
export interface Pieces {
  discover: typeof discover;
  check: Check;
  fit: Fit;
  loadSoul: typeof loadSoul;
  loadMemory: typeof loadMemory;
  loadSkills: typeof loadSkills;
  buildPrompt: typeof buildPrompt;
  countTokens: CountTokens;
}

export interface SessionOptions extends Partial<Pieces>, ReferenceOptions, CompressionOptions {
  /** Default: the process's working directory. */
  cwd?: string;
  /** Default: `HERMES_HOME`, else `~/.hermes`. */
  home?: string;
  profile?: string;
  /** The model's window in tokens. Default: `model.context_length`. */
  contextLength?: number;
  /** Loads every kind of instruction file. Default: `briefkit.discovery`. */
  merge?: boolean;
  /** Also reports the files below the working directory, which takes a walk of the tree. */
  nested?: boolean;
  /** Replaces the home's files for the prompt and the tool alike, such as `createMemory({ storage })`. */
  memory?: Memory;
  tools?: PromptInput["tools"];
  /** Carries on from `session.snapshot()`, with the very same system prompt. */
  resume?: Snapshot;
  /** Default: `process.env`. */
  env?: Readonly<Record<string, string | undefined>>;
  /** Ends the start-up. It has no hold on the session afterwards. */
  signal?: AbortSignal;
}
