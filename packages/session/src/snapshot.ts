import type { HintState } from "@briefkit/discovery";
import type { Prompt } from "@briefkit/prompt-builder";
import { BriefkitError, isRecord } from "@briefkit/text";

/** All that a session has learned, as plain JSON. Store it whole: its other fields are not an API. */
export interface Snapshot {
  readonly format: number;
}

/** This is a stored format. */
export interface StoredSession extends Snapshot {
  format: 1;
  /** The frozen prompt, without the text that `blocks` already holds. */
  prompt: Omit<Prompt, "prompt"> & { prompt?: string };
  hints: HintState;
  /** A window that a provider stated, which overrides the settings. */
  contextLength?: number;
  compression?: Record<string, unknown>;
  extras?: Record<string, unknown>;
}

export function readSnapshot(value: unknown): StoredSession {
  const refuse = (reason: string): BriefkitError =>
    new BriefkitError("bad-snapshot", `the snapshot ${reason}`);
  if (!isRecord(value) || typeof value.format !== "number")
    throw refuse("is not one that session.snapshot() made");
  if (value.format !== 1) throw refuse(`has format ${value.format}, which needs a newer briefkit`);
  const { prompt, hints } = value;
  const isListOf = (list: unknown, test: (item: unknown) => boolean): boolean =>
    Array.isArray(list) && list.every(test);
  const promptIsWhole =
    isRecord(prompt) &&
    [prompt.layers, prompt.files, prompt.notices].every((list) => isListOf(list, isRecord)) &&
    isListOf(prompt.blocks, (block) => isRecord(block) && typeof block.text === "string");
  if (!promptIsWhole) throw refuse("has a damaged prompt");
  const hintsAreWhole =
    isRecord(hints) &&
    isRecord(hints.inPrompt) &&
    isRecord(hints.delivered) &&
    isListOf(hints.waiting, (file) => typeof file === "string");
  if (!hintsAreWhole) throw refuse("has damaged hints");
  if (!isRecord(value.extras ?? {})) throw refuse("has damaged extras");
  return copyOf(value) as unknown as StoredSession;
}

export function copyOf<T>(value: T): T {
  return JSON.parse(JSON.stringify(value)) as T;
}

export function thaw({ prompt }: StoredSession): Prompt {
  return { ...prompt, prompt: prompt.prompt ?? joined(prompt) };
}

/** A swapped builder may join its blocks in its own way, and only then is the text stored too. */
export function freeze(built: Prompt): StoredSession["prompt"] {
  return { ...built, prompt: built.prompt === joined(built) ? undefined : built.prompt };
}

function joined({ blocks }: Pick<Prompt, "blocks">): string {
  return blocks.map(({ text }) => text).join("\n\n");
}

/** Whether the functions below can take it. Resuming checks the rest. */
export function isSnapshot(value: unknown): value is Snapshot {
  return isRecord(value) && isRecord(value.hints);
}

/** The path of each hint that the model has, by fingerprint. */
export function deliveredIn(snapshot: Snapshot): HintState["delivered"] {
  return (snapshot as StoredSession).hints.delivered;
}

/** Records texts that the model has from elsewhere, so that no hint repeats them. */
export function knowing(snapshot: Snapshot, known: HintState["delivered"]): StoredSession {
  const stored = snapshot as StoredSession;
  return { ...stored, hints: { ...stored.hints, delivered: { ...known, ...stored.hints.delivered } } };
}

/** For a conversation whose prompt another agent holds. */
export function withoutPrompt(snapshot: Snapshot): StoredSession {
  const prompt = { prompt: "", blocks: [], layers: [], files: [], notices: [] };
  return { ...(snapshot as StoredSession), prompt };
}
