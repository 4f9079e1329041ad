import { BriefkitError, type CountTokens, estimateTokens, isRecord } from "@briefkit/text";
import { type Adapter, flatten, malformed, readContent, toJson } from "./formats/adapter.js";
import { aiSdk } from "./formats/ai-sdk.js";
import { anthropic } from "./formats/anthropic.js";
import { withoutRefusedCacheMarks } from "./formats/cache-marks.js";
import { detectFormat } from "./formats/detect.js";
import { openai } from "./formats/openai.js";
import { type Message, messageTokens, type Part, type Raw, type Step, sum } from "./message.js";
import type { ConversationCount, CountOptions, MessageFormat } from "./types.js";
import { isSummary } from "./user-words.js";

const ADAPTERS: Record<MessageFormat, Adapter> = { openai, anthropic, "ai-sdk": aiSdk };

export interface Conversation {
  format: MessageFormat;
  /** The request body, unless a bare list came in. */
  body: Raw | undefined;
  rawMessages: readonly unknown[];
  /** Each input message's parts as read, by which we tell that it has not changed. */
  originalParts: Part[][];
  /** The system messages at the top. */
  head: Message[];
  messages: Message[];
  size: ConversationCount;
  count: CountTokens;
}

/** Throws `not-a-conversation`, naming the message and the field. */
export function readConversation(input: unknown, options: CountOptions): Conversation {
  const count = options.countTokens ?? estimateTokens;
  const body = isRecord(input) ? input : undefined;
  const rawMessages = body ? body.messages : input;
  if (!Array.isArray(rawMessages)) {
    if (body) throw malformed("messages", "a list", rawMessages);
    throw malformed("a conversation", "a list of messages or a request body with one", input);
  }
  const format = options.format ?? detectFormat(rawMessages, body);
  if (!Object.hasOwn(ADAPTERS, format)) {
    throw new BriefkitError("invalid-option", `format must be openai, anthropic or ai-sdk, not "${format}"`);
  }
  const read = Array.from(rawMessages, (raw: unknown, index) => readMessage(raw, index, format, count));
  const firstTurn = read.findIndex((message) => message.role !== "system");
  const head = firstTurn < 0 ? read : read.slice(0, firstTurn);
  const messages = read.slice(head.length).flatMap(splitByAuthor);

  const system =
    sum(head, messageTokens) +
    flatten(readContent(body?.system ?? [], "system", count)).tokens +
    count(options.system ?? "") +
    (options.extraTokens ?? 0);
  const tools = count(toJson(body?.tools ?? options.tools, "tools"));
  const rest = sum(messages, messageTokens);
  const size = { format, system, tools, messages: rest, total: system + tools + rest };
  return { format, body, rawMessages, originalParts: read.map((m) => m.parts), head, messages, size, count };
}

function readMessage(raw: unknown, index: number, format: MessageFormat, count: CountTokens): Message {
  const at = `messages[${index}]`;
  if (!isRecord(raw)) throw malformed(at, "an object with a role", raw);
  const { roles, read } = ADAPTERS[format];
  const role = roles.get(raw.role);
  if (!role) throw malformed(`${at}.role`, `one of ${[...roles.keys()].join(", ")}`, raw.role);
  return { role, parts: read(raw, at, count), index, raw };
}

/** Parts a user turn into tool results, an earlier summary and the user's own, which age differently. */
function splitByAuthor(message: Message): Message[] {
  if (message.role !== "user") return [message];
  const results = message.parts.filter((part) => part.kind === "result");
  if (results.length > 0) {
    const parts = message.parts.filter((part) => part.kind !== "result");
    const own = parts.length > 0 ? [{ ...message, parts }] : [];
    return [{ ...message, role: "tool", parts: results }, ...own];
  }
  if (message.parts.length < 2 || !isSummary(message)) return [message];
  return [message.parts.slice(0, 1), message.parts.slice(1)].map((parts) => ({ ...message, parts }));
}

/** Puts steps back into the caller's shape, under the system prompt that came in. */
export function writeConversation<Shape>(conversation: Conversation, steps: readonly Step[]): Shape {
  const { format, body, head, originalParts } = conversation;
  const joined: Message[] = [];
  for (const message of [...head, ...steps.flat()]) {
    const last = joined.at(-1);
    if (last && belongTogether(last, message, format)) {
      joined[joined.length - 1] = { ...message, parts: [...last.parts, ...message.parts] };
    } else joined.push(message);
  }
  const written = joined.map((message) => {
    const original = originalParts[message.index];
    const isSame =
      original?.length === message.parts.length && original.every((p, i) => p === message.parts[i]);
    return isSame ? message.raw : ADAPTERS[format].write(message);
  });
  const messages = format === "anthropic" ? withoutRefusedCacheMarks(written, body) : written;
  return (body ? { ...body, messages } : messages) as Shape;
}

/** The halves of one input message; and, for Anthropic, results that we placed beside a step's others. */
function belongTogether(first: Message, second: Message, format: MessageFormat): boolean {
  if (first.index >= 0 && first.index === second.index) return true;
  const areResults = format === "anthropic" && first.role === "tool" && second.role === "tool";
  return areResults && first.index < 0;
}

/** Estimates the tokens that a request takes. Images are priced as images. */
export function countConversation(conversation: unknown, options: CountOptions = {}): ConversationCount {
  return readConversation(conversation, options).size;
}
