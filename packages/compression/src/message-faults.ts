import type { CountTokens } from "@briefkit/text";
import type { Conversation } from "./conversation.js";
import type { Message, Part, Raw } from "./message.js";
import type { ConversationProblem } from "./types.js";

const NO_OUTPUT = "[No output]";

export interface Repair extends ConversationProblem {
  /** What was done about it. */
  remedy: string;
}

/** Mends what is wrong within one message. Nothing comes back for one that has to go. */
export function mendMessage(
  message: Message,
  { format, count }: Conversation,
  repairs: Repair[],
): Message | undefined {
  const { index, raw, role } = message;
  const remedy = "it was removed";
  let { parts } = message;
  if (format === "anthropic" && parts.some(isBlank)) {
    parts = parts.filter((part) => !isBlank(part));
    if (parts.length > 0) repairs.push({ code: "empty-text", index, message: "has an empty text", remedy });
  }
  if (format === "anthropic" && parts.some(isRefusedAsEmpty)) {
    parts = parts.map((part) => (isRefusedAsEmpty(part) ? filledIn(part, count) : part));
    repairs.push({
      code: "empty-result",
      index,
      message: "has a tool result with an empty text or error",
      remedy: "it was filled in",
    });
  }
  // OpenAI's refusals and spoken replies come with no content.
  if (parts.length === 0 && !(role === "assistant" && (raw?.refusal || raw?.audio))) {
    repairs.push({ code: "empty-message", index, message: "is empty", remedy });
    return undefined;
  }
  if (
    format === "openai" &&
    role === "assistant" &&
    Array.isArray(raw?.tool_calls) &&
    raw.tool_calls.length === 0
  ) {
    repairs.push({ code: "empty-calls", index, message: "has an empty list of tool calls", remedy });
    parts = parts.map((part) => ({ ...part }));
  }
  const isOutOfOrder = format === "anthropic" && role === "tool" && !opensWithResults(message);
  if (isOutOfOrder) {
    const problem = "has a tool result after other content";
    repairs.push({ code: "misplaced-result", index, message: problem, remedy: "it was moved to the front" });
  }
  return parts === message.parts ? message : { ...message, parts };
}

function isBlank(part: Part): boolean {
  return part.kind === "text" && !/\S/.test(part.text);
}

/** A result may be empty, but not an error, and not a block of text within one. */
function isRefusedAsEmpty(part: Part): boolean {
  if (part.kind !== "result") return false;
  const blocks = part.raw?.content;
  return (part.failed && !/\S/.test(part.text)) || (Array.isArray(blocks) && blocks.some(isBlankBlock));
}

function isBlankBlock(block: Raw): boolean {
  return block.type === "text" && !/\S/.test(String(block.text));
}

function filledIn(part: Part, count: CountTokens): Part {
  const blocks = part.raw?.content;
  const left = Array.isArray(blocks) ? blocks.filter((block) => !isBlankBlock(block)) : [];
  if (left.length > 0) return { ...part, raw: { ...part.raw, content: left } };
  return { ...part, text: NO_OUTPUT, tokens: count(NO_OUTPUT), raw: { ...part.raw, content: NO_OUTPUT } };
}

function opensWithResults({ raw, parts }: Message): boolean {
  const blocks = raw?.content;
  return Array.isArray(blocks) && parts.every((part, position) => part.raw === blocks[position]);
}
