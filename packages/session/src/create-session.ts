import type { Home, Settings } from "@briefkit/config";
import type { ToolCall } from "@briefkit/discovery";
import type { Files } from "@briefkit/files";
import { createMemory, type Memory } from "@briefkit/memory";
import { type Prompt, type PromptReport, type Variation, varyPrompt } from "@briefkit/prompt-builder";
import type { Check, Notice } from "@briefkit/text";
import { type Compressing, compressing } from "./compress.js";
import { openContext, prepareRebuild } from "./context.js";
import { type Expanding, expanding } from "./expand.js";
import { type Hint, type HintOptions, hinting } from "./hints.js";
import type { SessionOptions } from "./options.js";
import { copyOf, freeze, type Snapshot, type StoredSession } from "./snapshot.js";
import { checkedWindow } from "./surroundings.js";
import { type ViewSkillOptions, viewSkill } from "./view-skill.js";

export interface Session extends Expanding, Compressing {
  /** Frozen until `reset`, `refresh` or a compression, so that the provider's cache holds. */
  readonly systemPrompt: string;
  /** Every file's fate and every layer's cost, from the build that made `systemPrompt`. */
  readonly report: PromptReport;
  readonly cwd: string;
  readonly home: Home;
  readonly settings: Settings;
  /** The model's window in tokens: 128,000 where it is unknown. */
  readonly contextLength: number;
  /** Guarded access to the project, for an agent's own file tools. */
  readonly files: Files;
  /** The scanner, with the user's packs and allowed findings. */
  readonly check: Check;
  /** A write reaches the prompt at the next `reset` or compression. `memory.tool` is for the model. */
  readonly memory: Memory;
  /** Plain JSON that an integration keeps with the conversation, under its own name. A snapshot holds it, and `reset` empties it. */
  readonly extras: Record<string, unknown>;
  /** The prompt as blocks, or varied for one call. Nothing is stored. */
  prompt(variation?: Variation): Prompt;
  /** The instructions that a tool call walks into. It never throws, and never changes the prompt. */
  hintsFor(call: ToolCall, options?: HintOptions): Promise<Hint>;
  viewSkill(name: string, options?: ViewSkillOptions): Promise<{ text: string; notices: Notice[] }>;
  /** Rebuilds the prompt within a conversation: after a change of personality, or for a smaller window. */
  refresh(options?: { contextLength?: number; signal?: AbortSignal }): Promise<void>;
  /** Rebuilds the prompt for a new conversation, which has had no hints yet. */
  reset(options?: { signal?: AbortSignal }): Promise<void>;
  /** Plain JSON, for `createSession({ resume })` in this process or another. */
  snapshot(): Snapshot;
}

/** Builds an agent's context for a directory. It only reads. */
export async function createSession(options: SessionOptions = {}): Promise<Session> {
  const context = await openContext(options);
  const { cwd, home, files } = context.around;
  const check: Check = (text, how) => context.around.check(text, how);
  let memory = options.memory;
  return {
    get systemPrompt() {
      return context.prompt.prompt;
    },
    get report() {
      const { layers, files, notices } = context.prompt;
      return { layers, files, notices };
    },
    get settings() {
      return context.around.settings;
    },
    get contextLength() {
      return context.around.contextLength;
    },
    get memory() {
      memory ??= createMemory({ homeDir: home.dir, settings: context.around.settings.memory, check });
      return memory;
    },
    get extras() {
      return context.extras;
    },
    cwd,
    home,
    files,
    check,
    prompt: (variation = {}) =>
      variation.ephemeral || variation.layers
        ? varyPrompt(context.prompt, variation, context.around.countTokens)
        : context.prompt,
    hintsFor: hinting(context),
    viewSkill: (name, how) => viewSkill(context, name, how),
    ...expanding(context),
    ...compressing(context),
    async refresh({ contextLength, signal } = {}) {
      context.statedWindow = checkedWindow(contextLength) ?? context.statedWindow;
      (await prepareRebuild(context, signal)).adopt();
    },
    async reset({ signal } = {}) {
      (await prepareRebuild(context, signal)).adopt();
      context.hints = { ...context.hints, delivered: {}, waiting: [] };
      context.compression = undefined;
      context.extras = {};
      memory = options.memory;
    },
    snapshot() {
      const { prompt, hints, statedWindow, compression } = context;
      const extras = Object.keys(context.extras).length > 0 ? context.extras : undefined;
      const stored = { prompt: freeze(prompt), hints, contextLength: statedWindow, compression, extras };
      return copyOf<StoredSession>({ format: 1, ...stored });
    },
  };
}
