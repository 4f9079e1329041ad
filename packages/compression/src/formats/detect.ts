import { isRecord } from "@briefkit/text";
import type { Raw } from "../message.js";
import type { MessageFormat } from "../types.js";
import { AI_SDK_TOOL_BLOCKS, ANTHROPIC_TOOL_BLOCKS } from "./adapter.js";

/** Calls and results decide. Without any, the lesser signs do; plain text is the same in all three. */
export function detectFormat(messages: readonly unknown[], body: Raw | undefined): MessageFormat {
  let likely: MessageFormat | undefined;
  for (const message of messages) {
    if (!isRecord(message)) continue;
    if (message.tool_calls || message.function_call || "tool_call_id" in message) return "openai";
    if (message.role === "function" || message.role === "developer") return "openai";
    if (!Array.isArray(message.content)) continue;
    for (const block of message.content) {
      if (!isRecord(block)) continue;
      if (ANTHROPIC_TOOL_BLOCKS.includes(block.type)) return "anthropic";
      if (AI_SDK_TOOL_BLOCKS.includes(block.type)) return "ai-sdk";
      likely ??= formatOfBlock(block);
    }
  }
  return likely ?? (body?.system === undefined ? "openai" : "anthropic");
}

function formatOfBlock(block: Raw): MessageFormat | undefined {
  if (block.type === "thinking" || block.type === "redacted_thinking" || "source" in block)
    return "anthropic";
  if (block.type === "reasoning" || "providerOptions" in block || "image" in block) return "ai-sdk";
  if (block.type === "tool-approval-response" || "mediaType" in block) return "ai-sdk";
  return block.type === "image_url" ? "openai" : undefined;
}
