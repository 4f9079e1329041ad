import type { MessageFormat } from "../types.js";
import { blocksOf, type Json } from "./histories.js";

export function callsOf(messages: Json[]): Json[] {
  const blocks = blocksOf(messages).filter(({ type }) => type === "tool_use" || type === "tool-call");
  return [...blocks, ...messages.flatMap((message) => message.tool_calls ?? [])];
}

function answeredBy(message: Json): string[] {
  if (message.tool_call_id !== undefined) return [message.tool_call_id];
  const results = blocksOf([message]).filter(({ type }) => type === "tool_result" || type === "tool-result");
  return results.map((block) => block.tool_use_id ?? block.toolCallId);
}

/** The providers' rules, written apart from the product's own check. Returns the first one broken. */
export function refusal(format: MessageFormat, messages: Json[]): string | undefined {
  const turns = messages.filter(({ role }) => role !== "system");
  if (turns.length > 0 && turns[0].role !== "user") return "no user first";
  let open: string[] = [];
  for (const [index, message] of turns.entries()) {
    if (message.tool_calls?.length === 0 || (message.content?.length === 0 && Array.isArray(message.content)))
      return "empty";
    if (format === "anthropic" && blocksOf([message]).some((block) => block.text?.trim() === ""))
      return "blank";
    if (blocksOf([message]).some((block) => block.is_error && block.content.trim() === ""))
      return "empty error";
    const answers = answeredBy(message);
    for (const id of answers) {
      if (!open.includes(id)) return `orphan ${id}`;
      open.splice(open.indexOf(id), 1);
    }
    // Anthropic merges neighbours of one role.
    const merges =
      format === "anthropic" && message.role === "assistant" && turns[index - 1]?.role === "assistant";
    if (answers.length === 0 && open.length > 0 && !merges) return `unanswered ${open}`;
    open = [...open, ...callsOf([message]).map((call) => call.id ?? call.toolCallId)];
  }
  return open.length > 0 ? `unanswered ${open}` : undefined;
}
