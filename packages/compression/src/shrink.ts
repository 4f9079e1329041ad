import type { CountTokens } from "@briefkit/text";
import { readsFile } from "./action.js";
import { cutMiddle } from "./excerpt.js";
import { ATTACHMENT_MARKER, appendedAt, hintsAt, isToolOutput, removedMedia } from "./markers.js";
import { type Message, mapParts, type Part, type Step, stepTokens, sum } from "./message.js";
import { maskLine } from "./outcome.js";
import { isSummary } from "./user-words.js";

/** Output this short is no longer than the line that would replace it. */
const SHORT_OUTPUT_TOKENS = 30;
// Less than this of a head and tail tells nothing.
const MIN_CUT_TOKENS = 40;

/** The step with each tool result, attachment and image replaced by one line. */
export function maskStep(step: Step, count: CountTokens): Step {
  const calls = new Map<Part | undefined, Part>();
  for (const { parts } of step)
    for (const part of parts) if (part.kind === "call") calls.set(part.result, part);
  return mapParts(step, (part, message) => {
    if (part.tokens <= SHORT_OUTPUT_TOKENS) return part;
    if (part.kind === "media") {
      const text = removedMedia(part.label);
      return { kind: "text", text, tokens: count(text), edited: "masked" };
    }
    let text = part.text;
    if (part.kind === "result") {
      const call = calls.get(part);
      text = maskLine(part, call?.kind === "call" && readsFile(call));
    } else if (isOutput(part, message)) {
      text = maskLine(part, false);
    } else if (attachmentsAt(part, message) < text.length) {
      text = `${text.slice(0, appendedAt(text))}${ATTACHMENT_MARKER}\n[Attachments removed]`;
    }
    const tokens = text === part.text ? part.tokens : count(text);
    return tokens < part.tokens ? { ...part, text, tokens, edited: "masked" } : part;
  });
}

/** A tool's result, or its output sent back in a user's turn. */
export function isOutput(part: Part, { role }: Message): boolean {
  return part.kind === "result" || (part.kind === "text" && role === "user" && isToolOutput(part.text));
}

/** Where a part's attachments start; else its length. */
export function attachmentsAt(part: Part, message: Message): number {
  const canHave = part.kind === "text" && message.role === "user" && !isSummary(message);
  return canHave ? appendedAt(part.text) : part.text.length;
}

/** Fits a step by cutting the middle out of its longest `cuttable` parts, if that can be done. */
export function cutStep(
  step: Step,
  maxTokens: number,
  cuttable: (part: Part, message: Message) => boolean,
  count: CountTokens,
): Step | undefined {
  const sizes = step.flatMap((m) => m.parts.filter((part) => cuttable(part, m)).map((part) => part.tokens));
  const cap = fairCap(sizes, maxTokens - stepTokens(step) + sum(sizes, (size) => size));
  if (cap < MIN_CUT_TOKENS) return undefined;
  const cut = mapParts(step, (part, message) => {
    if (part.tokens <= cap || !cuttable(part, message)) return part;
    const text = cutText(part, cap, count);
    return { ...part, text, tokens: count(text), edited: "cut" };
  });
  return stepTokens(cut) <= maxTokens ? cut : undefined;
}

/** The most that any one may keep so that all fit, with the short ones left whole. */
function fairCap(sizes: number[], room: number): number {
  let left = room;
  for (const [position, size] of sizes.sort((a, b) => a - b).entries()) {
    const share = Math.floor(left / (sizes.length - position));
    if (size > share) return share;
    left -= size;
  }
  return left < 0 ? 0 : Number.POSITIVE_INFINITY;
}

/** Hints stay whole or go whole, so that one which is gone can be delivered again. */
function cutText(part: Part, maxTokens: number, count: CountTokens): string {
  const end = part.kind === "result" ? hintsAt(part.text) : part.text.length;
  const [body, hints] = [part.text.slice(0, end), part.text.slice(end)];
  const hintTokens = hints ? count(hints) + 1 : 0;
  const keepsHints = hintTokens <= maxTokens / 2;
  const cut = cutMiddle(body, count(body), maxTokens - (keepsHints ? hintTokens : 0), count);
  return keepsHints ? cut + hints : cut || "[Hints removed]";
}
