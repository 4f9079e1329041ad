import type { HintState } from "@briefkit/discovery";
import type { Prompt } from "@briefkit/prompt-builder";
import { assemble } from "./assemble.js";
import type { SessionOptions } from "./options.js";
import { readSnapshot, thaw } from "./snapshot.js";
import { readSurroundings, type Surroundings } from "./surroundings.js";

/** What the parts of one session share. A rebuild replaces its fields, so read them at each use. */
export interface SessionContext {
  readonly options: SessionOptions;
  around: Surroundings;
  prompt: Prompt;
  hints: HintState;
  /** A window that a provider stated. `around.contextLength` already follows it. */
  statedWindow?: number;
  /** What compression remembers between calls, as plain JSON. */
  compression?: Record<string, unknown>;
  extras: Record<string, unknown>;
}

export async function openContext(options: SessionOptions): Promise<SessionContext> {
  const resumed = options.resume === undefined ? undefined : readSnapshot(options.resume);
  const statedWindow = resumed?.contextLength;
  const contextLength = options.contextLength ?? statedWindow;
  const around = await readSurroundings({ ...options, contextLength }, options.signal);
  // A later change of the process's directory, or of the active profile, must not move the session.
  const pinned = { ...options, cwd: around.cwd, home: around.home.root, profile: around.home.profile };
  const lasting = { ...pinned, resume: undefined, signal: undefined };
  const kept = { options: lasting, around, statedWindow, extras: resumed?.extras ?? {} };
  if (resumed)
    return { ...kept, prompt: thaw(resumed), hints: resumed.hints, compression: resumed.compression };
  const { prompt, inPrompt } = await assemble(around, options, options.signal);
  return { ...kept, prompt, hints: { inPrompt, delivered: {}, waiting: [] } };
}

/**
 * Reads the settings and every file again. Nothing changes until the returned `adopt` is called,
 * so a compression can size its result by the new prompt and still fail without a trace.
 */
export async function prepareRebuild(
  context: SessionContext,
  signal?: AbortSignal,
): Promise<{ prompt: Prompt; adopt(): void }> {
  const contextLength = context.statedWindow ?? context.options.contextLength;
  const around = await readSurroundings({ ...context.options, contextLength }, signal);
  const { prompt, inPrompt } = await assemble(around, context.options, signal);
  const adopt = (): void => {
    Object.assign(context, { around, prompt });
    context.hints.inPrompt = inPrompt;
  };
  return { prompt, adopt };
}
