import type { CountTokens } from "@briefkit/text";
import { addMentions, losesMoreThan, rankMasked } from "./masked-mentions.js";
import { identifiersIn } from "./mentions.js";
import { hasPart, MESSAGE_TOKENS, type Step, stepTokens, sum, textsOf, totalTokens } from "./message.js";
import type { Entry } from "./protect.js";
import { pickRecent } from "./recent.js";
import { attachmentsAt, maskStep } from "./shrink.js";
import { withoutSignedThinking } from "./thinking.js";
import { isSummary } from "./user-words.js";

// Masking is enough only if it leaves this share for recent output, and as much again for identifiers.
const RESERVED_SHARE = 0.15;
// Identifiers get this share before recent output does, and whatever that leaves.
const MENTIONS_SHARE = 0.3;
const LEAST_MASK_TOKENS = 4;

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
  const spare = slack - least.tokens;
  if (spare < 0) return undefined;
  const present = identifiersIn(textsOf(masked));
  if (spare < reserved && losesMoreThan(spare, entries, present, count)) return undefined;
  const ranked = rankMasked(entries, masked, present, count, focus);
  const wanted = sum(ranked, (mention) => mention.tokens + 1);

  const forMentions = Math.min(wanted, spare, Math.floor(room * MENTIONS_SHARE));
  const newestTokens = slack - Math.min(wanted, reserved);
  const recent = pickRecent(entries, { tokens: slack - forMentions, newestTokens, sunk }, count);
  addMentions(masked, recent.steps, ranked, slack - recent.tokens, count);
  const steps = masked.map((step, position) => recent.steps.get(position) ?? step);
  return totalTokens(steps) <= room ? steps : undefined;
}

/** A quick lower bound, which spares a long history the work of masking in vain. */
function unmaskableTokens(step: Step): number {
  let tokens = 0;
  for (const message of step) {
    for (const part of message.parts) {
      if (part.kind === "reasoning") continue;
      const mayShrink =
        part.kind === "result" || part.kind === "media" || attachmentsAt(part, message) < part.text.length;
      tokens += mayShrink ? Math.min(part.tokens, LEAST_MASK_TOKENS) : part.tokens;
    }
    // An assistant's message may be all thinking, and go with it.
    if (message.role !== "assistant") tokens += MESSAGE_TOKENS;
  }
  return tokens;
}
