import type { CountTokens } from "@briefkit/text";
import { focusTest } from "./focus.js";
import { hintsAt, MENTIONS } from "./markers.js";
import { createMentions, identifiersIn } from "./mentions.js";
import { hasPart, MESSAGE_TOKENS, type Part, type Step, stepTokens, sum, textsOf, totalTokens } from "./message.js";
import type { Entry } from "./protect.js";
import { pickRecent } from "./recent.js";
import { attachmentsAt, maskStep } from "./shrink.js";
import { withoutSignedThinking } from "./thinking.js";
import { isSummary } from "./user-words.js";

// Masking is enough only if it leaves this share for recent output, and as much again for identifiers.
const RESERVED_SHARE = 0.15;
const MAX_MENTIONS_SHARE = 0.3;
const LEAST_MASK_TOKENS = 4;
const LEAST_MENTION_TOKENS = 2.5;

/** The first resort: every message stays, and old output becomes a line. Nothing, if that is not enough. */
export function maskOldOutput(
  original: readonly Entry[],
  room: number,
  count: CountTokens,
  focus: string | undefined,
): Step[] | undefined {
  if (original.filter(({ step }) => step.some(isSummary)).length > 1) return undefined;
  if (sum(original, ({ step }) => unmaskableTokens(step)) > room) return undefined;
  const entries: Entry[] = [];
  const masked: Step[] = [];
  let hasChanged = false;
  for (const { step: whole, protection } of original) {
    const step: Step = hasChanged ? withoutSignedThinking(whole) : whole;
    const shrunk = protection ? step : maskStep(step, count);
    hasChanged ||= hasPart(shrunk, (part) => part.edited !== undefined);
    entries.push({ step, protection });
    masked.push(shrunk);
  }
  const slack = room - totalTokens(masked);
  if (slack < 0) return undefined;

  const sunk = (position: number): number => stepTokens(masked[position] ?? []);
  const reserved = Math.floor(room * RESERVED_SHARE);
  const least = pickRecent(entries, { tokens: reserved, newestTokens: 2 * reserved, sunk }, count);
  if (least.tokens > slack) return undefined;
  const spare = slack - least.tokens;
  if (spare < reserved && losesMoreThan(spare, entries, masked)) return undefined;
  const ranked = rankMasked(entries, masked, count, focus);
  const wanted = sum(ranked, (mention) => mention.tokens + 1);
  if (least.tokens + Math.min(wanted, reserved) > slack) return undefined;

  const forMentions = Math.min(wanted, slack - least.tokens, Math.floor(room * MAX_MENTIONS_SHARE));
  const newestTokens = slack - Math.min(wanted, reserved);
  const recent = pickRecent(entries, { tokens: slack - forMentions, newestTokens, sunk }, count);
  const steps = masked.map((step, position) => recent.steps.get(position) ?? step);
  addMentions(
    [...recent.steps.values()],
    ranked,
    Math.min(slack - recent.tokens, room * MAX_MENTIONS_SHARE),
    count,
  );
  return totalTokens(steps) <= room ? steps : undefined;
}

/** A quick lower bound, which spares a long history the work of masking in vain. */
function unmaskableTokens(step: Step): number {
  let tokens = 0;
  for (const message of step) {
    for (const part of message.parts) {
      if (part.kind === "reasoning") continue;
      const isOutput = part.kind === "result" || part.kind === "media";
      const mayShrink = isOutput || attachmentsAt(part, message) < part.text.length;
      tokens += mayShrink ? Math.min(part.tokens, LEAST_MASK_TOKENS) : part.tokens;
    }
    if (message.role !== "assistant") tokens += MESSAGE_TOKENS;
  }
  return tokens;
}

/** Whether the identifiers that masking loses surely take more than `tokens`. It stops as soon as it knows. */
function losesMoreThan(tokens: number, entries: Entry[], masked: Step[]): boolean {
  const known = identifiersIn(textsOf(masked));
  const most = known.size + tokens / LEAST_MENTION_TOKENS;
  return entries.some(({ step }) => identifiersIn(textsOf([step]), known).size > most);
}

/** The identifiers that masking would lose, each with the masked part that it stood in. */
function rankMasked(entries: Entry[], masked: Step[], count: CountTokens, focus: string | undefined) {
  const mentions = createMentions<Part>();
  for (const [position, { step }] of entries.entries()) {
    for (const [inStep, message] of step.entries()) {
      for (const [inMessage, part] of message.parts.entries()) {
        const line = masked[position]?.[inStep]?.parts[inMessage];
        if (line === part) continue;
        const { text } = part;
        const gone =
          part.kind === "text" ? text.slice(attachmentsAt(part, message)) : text.slice(0, hintsAt(text));
        mentions.add(gone, "output", 1 - position / entries.length, line);
      }
    }
  }
  const present = identifiersIn(textsOf(masked));
  return mentions.ranked(count, present, focusTest(focus));
}

function addMentions(
  recent: Step[],
  ranked: ReturnType<typeof rankMasked>,
  room: number,
  count: CountTokens,
): void {
  const present = identifiersIn(textsOf(recent));
  const lines = new Map<Part, string[]>();
  const opening = count(MENTIONS) + 1;
  let left = room;
  for (const { word, tokens, place } of ranked) {
    if (!place || present.has(word)) continue;
    const words = lines.get(place);
    const price = Math.ceil(tokens) + (words ? 0 : opening);
    if (price > left) continue;
    left -= price;
    if (words) words.push(word);
    else lines.set(place, [word]);
  }
  // These parts are our own copies.
  for (const [part, words] of lines) {
    part.text += MENTIONS + words.join(" ");
    part.tokens = count(part.text);
  }
}
