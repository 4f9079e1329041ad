import { createHash } from "node:crypto";
import { isRecord } from "@briefkit/text";
import type { ModelMessage, ToolModelMessage, ToolSet, UserModelMessage } from "ai";
import type { BoundContext } from "./bind-context.js";
import { toOutput, withHint } from "./tool-output.js";

// A history that an app took from `onCompress` holds these, and neither is expanded again.
const SUMMARY_MARKER = "[CONTEXT COMPACTION — REFERENCE ONLY]";
const EXPANDED = /\n\n--- (?:Context Warnings|Attached Context) ---\n/;

/** What we added to the app's messages. The app sends them bare each time, and the model must see the same. */
export interface Additions {
  /** By the message's place and text. */
  expansions: Record<string, string>;
  /** By the call. */
  hints: Record<string, string>;
}

interface Call {
  toolCallId: string;
  toolName: string;
  input: unknown;
}

/** Equal for equal messages, also after a store has reordered their keys. */
export function fingerprint(value: unknown): string {
  const hash = createHash("sha256");
  const add = (item: unknown): void => {
    if (item instanceof Uint8Array) hash.update(item);
    else if (item instanceof ArrayBuffer) hash.update(new Uint8Array(item));
    else if (typeof item !== "object" || item === null || "toJSON" in item)
      hash.update(`${JSON.stringify(item)}`);
    else {
      const entries = Object.entries(item).filter(([, inner]) => inner !== undefined);
      for (const [key, inner] of entries.sort(([a], [b]) => (a < b ? -1 : 1))) {
        hash.update(`${key}(`);
        add(inner);
        hash.update(")");
      }
    }
  };
  add(value);
  return hash.digest("base64");
}

function keyOf({ toolCallId, toolName, input }: Call): string {
  return fingerprint([toolCallId, toolName, input]);
}

/** The hint goes into what the model reads and `response.messages` holds. The tool's own result stays as it is. */
export function hinted<Tools extends ToolSet>(
  tools: Tools,
  context: BoundContext,
  { hints }: Additions,
): Tools {
  const asked = new WeakMap<object, Promise<string>>();
  const entries = Object.entries(tools).map(([toolName, tool]) => {
    if (!tool.execute || tool.type === "provider") return [toolName, tool];
    const toModelOutput = async (result: { toolCallId: string; input: never; output: never }) => {
      const output = (await tool.toModelOutput?.(result)) ?? toOutput(result.output);
      const call: Call = { ...result, toolName };
      if (!isRecord(call.input)) return output;
      // streamText asks twice for each result, and a session gives a hint once.
      const hint = asked.get(call.input) ?? context.addHint(call, output).then((added) => added.hint);
      asked.set(call.input, hint);
      hints[keyOf(call)] ||= await hint;
      return withHint(output, await hint);
    };
    return [toolName, { ...tool, toModelOutput }];
  });
  return Object.fromEntries(entries) as Tools;
}

/** `before`, then the history from `start` with its references and hints. Only the latest request gains new ones. */
export async function withAdditions(
  { history, start, before }: { history: readonly ModelMessage[]; start: number; before: ModelMessage[] },
  context: BoundContext,
  { expansions, hints }: Additions,
): Promise<ModelMessage[]> {
  const result = [...before];
  const lastUser = history.findLastIndex(({ role }) => role === "user");
  const requestAt = history.findLastIndex(({ role }, at) => at < lastUser && role !== "user") + 1;
  const calls = new Map<string, Call>();
  const seen = new Set<string>();

  async function expandText(text: string, place: string, isLatest: boolean): Promise<string> {
    if (!text.includes("@") || text.startsWith(SUMMARY_MARKER) || EXPANDED.test(text)) return text;
    const key = fingerprint([place, text]);
    if (isLatest) expansions[key] ??= await context.expand(text, result);
    return expansions[key] ?? text;
  }

  async function expandMessage(message: UserModelMessage, at: number): Promise<ModelMessage> {
    const { content } = message;
    // What came before tells this message from the same words in another conversation.
    const place = `${at} ${fingerprint(history[at - 1])}`;
    if (typeof content === "string")
      return { ...message, content: await expandText(content, place, at >= requestAt) };
    const parts = [];
    for (const part of content) {
      parts.push(
        part.type === "text" ? { ...part, text: await expandText(part.text, place, at >= requestAt) } : part,
      );
    }
    return { ...message, content: parts };
  }

  /** For results that `hinted` never saw, such as a thrown error, and those that an app rebuilt without their hint. */
  async function hintMessage(message: ToolModelMessage, at: number): Promise<ModelMessage> {
    const content = [];
    for (const part of message.content) {
      const call = part.type === "tool-result" ? calls.get(part.toolCallId) : undefined;
      const key = call && keyOf(call);
      if (part.type !== "tool-result" || !call || !key || seen.has(key)) {
        content.push(part);
        continue;
      }
      seen.add(key);
      if (at > lastUser) hints[key] ??= (await context.addHint(call, part.output)).hint;
      content.push({ ...part, output: withHint(part.output, hints[key] ?? "") });
    }
    return { ...message, content };
  }

  for (const [at, message] of history.entries()) {
    if (message.role === "assistant" && Array.isArray(message.content)) {
      for (const part of message.content) if (part.type === "tool-call") calls.set(part.toolCallId, part);
    }
    if (at < start) continue;
    if (message.role === "user") result.push(await expandMessage(message, at));
    else result.push(message.role === "tool" ? await hintMessage(message, at) : message);
  }
  return result;
}
