import { type Notice, plural } from "@briefkit/text";
import { type Conversation, readConversation, writeConversation } from "./conversation.js";
import { refusedCacheMarks } from "./formats/cache-marks.js";
import { reusedCallIds, withUniqueCallIds } from "./formats/call-ids.js";
import type { Step } from "./message.js";
import type { Repair } from "./message-faults.js";
import { toSteps } from "./steps.js";
import { countSignedThinking, withoutStaleThinking } from "./thinking.js";
import type { ConversationProblem, FormatOptions, MessageFormat } from "./types.js";

const MAX_REPAIR_NOTICES = 20;

/** A conversation as steps that its provider accepts. */
export interface Mended {
  steps: Step[];
  repairs: Repair[];
  /** Blocks of signed thinking that the repairs cost. */
  thinkingRemoved: number;
}

/** Compression keeps reused call ids, since the caller may hold on to them. */
export function mend(conversation: Conversation, reusedIds: "keep" | "rename"): Mended {
  let { steps, repairs } = toSteps(conversation);
  const reused = reusedIds === "rename" && conversation.format === "anthropic" ? reusedCallIds(steps) : [];
  for (const problem of reused) repairs.push({ ...problem, remedy: "it got a new one" });
  if (reused.length > 0) steps = withUniqueCallIds(steps);
  const fresh = repairs.length > 0 ? withoutStaleThinking(steps, conversation.messages) : steps;
  if (conversation.format === "anthropic") {
    for (const { code, index, message } of refusedCacheMarks(conversation.rawMessages, conversation.body)) {
      repairs.push({ code, index, message, remedy: "the mark was removed" });
    }
  }
  return { steps: fresh, repairs, thinkingRemoved: countSignedThinking(steps) - countSignedThinking(fresh) };
}

export function repairNotices(repairs: readonly Repair[], thinkingRemoved: number): Notice[] {
  const notices = repairs.slice(0, MAX_REPAIR_NOTICES).map(({ code, index, message, remedy }): Notice => {
    return { level: "warning", code, message: `messages[${index}] ${message}: ${remedy}` };
  });
  if (repairs.length > MAX_REPAIR_NOTICES) {
    const message = `repaired ${plural(repairs.length - MAX_REPAIR_NOTICES, "more such fault")}`;
    notices.push({ level: "warning", code: "more-repairs", message });
  }
  if (thinkingRemoved > 0) {
    const blocks = plural(thinkingRemoved, "block");
    const message = `removed ${blocks} of signed thinking, which a provider refuses once earlier text has changed`;
    notices.push({ level: "info", code: "thinking-removed", message });
  }
  return notices;
}

function readUncounted(input: unknown, { format }: FormatOptions): Conversation {
  return readConversation(input, { format, countTokens: () => 0 });
}

/** Will the provider take this? Throws `not-a-conversation` for what is no conversation at all. */
export function checkConversation(
  input: unknown,
  options: FormatOptions = {},
): { valid: boolean; format: MessageFormat; problems: ConversationProblem[] } {
  const conversation = readUncounted(input, options);
  const { format } = conversation;
  const problems = mend(conversation, "rename")
    // OpenAI lets the assistant speak first.
    .repairs.filter(({ code }) => code !== "no-user-first" || format !== "openai")
    .map(({ code, index, message }) => ({ code, index, message: `messages[${index}] ${message}` }));
  if (conversation.rawMessages.length === 0) {
    problems.push({ code: "no-messages", index: 0, message: "there are no messages" });
  }
  return { valid: problems.length === 0, format, problems };
}

/** Mends what `checkConversation` finds, with a notice for each, and compresses nothing. */
export function repairConversation<Shape>(
  input: Shape,
  options: FormatOptions = {},
): { conversation: Shape; notices: Notice[] } {
  const conversation = readUncounted(input, options);
  const { steps, repairs, thinkingRemoved } = mend(conversation, "rename");
  return {
    conversation: repairs.length > 0 ? writeConversation(conversation, steps) : input,
    notices: repairNotices(repairs, thinkingRemoved),
  };
}
