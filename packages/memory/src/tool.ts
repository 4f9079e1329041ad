import { BriefkitError, formatCount, isRecord, messageOf } from "@briefkit/text";
import type { Memory } from "./create.js";
import type { MemoryOperation } from "./operations.js";
import { describeTool, toolSchema } from "./tool-definition.js";
import { numbered, type OpenStore } from "./writer.js";

/** What the model is told. It never holds an entry that the scanner blocks. */
export interface MemoryToolResult {
  success: boolean;
  message: string;
  /** On failure, the error's code. */
  code?: string;
  /** Such as `1,474/2,200 chars`. */
  usage?: string;
  /** The entries that were removed or replaced. */
  removed?: string[];
  /** What the store holds, where the model needs that to try again. */
  entries?: string[];
}

export interface MemoryTool {
  name: "memory";
  description: string;
  /** A JSON Schema. */
  inputSchema: Record<string, unknown>;
  /** Takes the model's arguments unchecked. It throws only when aborted. */
  execute(args: unknown, options?: { signal?: AbortSignal }): Promise<MemoryToolResult>;
}

// Under the default limits every entry is listed. A file far over them must not flood the conversation.
const MAX_LISTED_CHARS = 20_000;

export function createTool(
  memory: Pick<Memory, "read" | "batch">,
  stores: readonly OpenStore[],
): MemoryTool | undefined {
  const enabled = stores.filter((store) => store.enabled);
  if (enabled.length === 0) return undefined;

  async function run(
    store: OpenStore,
    operations: MemoryOperation[],
    signal?: AbortSignal,
  ): Promise<MemoryToolResult> {
    try {
      const { changed, removed, notices, ...size } = await memory.batch(store.target, operations, { signal });
      const outcome = changed ? "Saved." : "Nothing changed: it is already stored like that.";
      const message = [outcome, ...notices.map((notice) => `Warning: ${notice.message}.`)].join(" ");
      const old = removed.length > 0 ? { removed: removed.map(store.screen.shown) } : {};
      return { success: true, message, usage: usage(size), ...old };
    } catch (error) {
      // The prompt shows memory as it was when the conversation began, so the model may be out of date.
      if (!(error instanceof BriefkitError) || !["memory-full", "memory-no-match"].includes(error.code))
        throw error;
      const view = await memory.read(store.target, { signal });
      const listed = view.used <= MAX_LISTED_CHARS ? { entries: view.entries.map(store.screen.shown) } : {};
      return { ...failure(error), usage: usage(view), ...listed };
    }
  }

  return {
    name: "memory",
    description: describeTool(enabled),
    inputSchema: toolSchema(enabled),
    async execute(args, { signal } = {}) {
      try {
        if (!isRecord(args)) throw invalid("the arguments must be an object");
        const target = textOf(args, "target") ?? "memory";
        const store = stores.find((one) => one.target === target);
        if (!store) throw invalid(`target must be ${enabled.map((one) => `"${one.target}"`).join(" or ")}`);
        return await run(store, readOperations(args, target), signal);
      } catch (error) {
        signal?.throwIfAborted();
        return failure(error);
      }
    },
  };
}

/** Models that must fill in every field send null, "" or [] for those they don't mean. */
function readOperations(args: Record<string, unknown>, target: string): MemoryOperation[] {
  const list = args.operations || [];
  if (!Array.isArray(list)) throw invalid("operations must be an array");
  if (list.length === 0) return [readOperation(args)];
  if (textOf(args, "content") ?? textOf(args, "old_text")) {
    throw invalid("give either operations or one action with its text, not both");
  }
  return list.map((item: unknown, index) =>
    numbered(index, list.length, () => {
      if (!isRecord(item)) throw invalid("an operation must be an object");
      if ((textOf(item, "target") ?? target) !== target) throw invalid("one call changes one target");
      return readOperation(item);
    }),
  );
}

function readOperation(args: Record<string, unknown>): MemoryOperation {
  const action = textOf(args, "action");
  const needed = (key: string): string => {
    const text = textOf(args, key);
    if (text === undefined) throw invalid(`${action} needs ${key}`);
    return text;
  };
  if (action === "add") return { action, content: needed("content") };
  if (action === "replace") return { action, oldText: needed("old_text"), content: needed("content") };
  if (action === "remove") return { action, oldText: needed("old_text") };
  throw invalid('action must be "add", "replace" or "remove"');
}

function textOf(args: Record<string, unknown>, key: string): string | undefined {
  const value = args[key] ?? "";
  if (typeof value !== "string") throw invalid(`${key} must be a string`);
  return value.trim() || undefined;
}

function invalid(reason: string): BriefkitError {
  return new BriefkitError("invalid-argument", reason);
}

function failure(error: unknown): MemoryToolResult {
  if (!(error instanceof BriefkitError))
    return { success: false, code: "unexpected", message: messageOf(error) };
  return { success: false, code: error.code, message: [error.message, error.fix].filter(Boolean).join("\n") };
}

function usage({ used, limit }: { used: number; limit: number }): string {
  return `${formatCount(used)}/${formatCount(limit)} chars`;
}
