import type { CountTokens } from "@briefkit/text";
import { type Message, type Part, type Step, stepTokens } from "./message.js";
import type { Entry } from "./protect.js";
import { cutStep, isOutput } from "./shrink.js";
import { isSummary } from "./user-words.js";

// Further back than this, a result that doesn't fit is old output, and not worth a head and tail.
const CUTTABLE_STEPS = 3;
const WORTHWHILE_CUT_TOKENS = 150;

export interface RecentRoom {
  tokens: number;
  /** The newest step may take this much, since the work goes on from it. */
  newestTokens: number;
  /** What an entry costs anyway if it is not among the recent ones. */
  sunk?: (position: number) => number;
}

export interface Recent {
  /** By position: the newest steps that are not protected, whole or cut. */
  steps: Map<number, Step>;
  /** Beyond what was sunk. */
  tokens: number;
}

const isOutputOrReply = (part: Part, message: Message): boolean =>
  isOutput(part, message) || (part.kind === "text" && message.role === "assistant");

/** Takes whole steps from the end for as long as they fit, so that no cut parts a call from its result. */
export function pickRecent(entries: readonly Entry[], room: RecentRoom, count: CountTokens): Recent {
  const steps = new Map<number, Step>();
  let tokens = 0;
  for (let position = entries.length - 1; position >= 0; position--) {
    const { step, protection } = entries[position] as Entry;
    if (protection) continue;
    if (step.some(isSummary)) break;
    const isNewest = steps.size === 0;
    const sunk = room.sunk?.(position) ?? 0;
    const left = room.tokens - tokens + sunk;
    const most = isNewest ? Math.max(left, room.newestTokens + sunk) : left;
    let kept = stepTokens(step) <= most ? step : undefined;
    if (!kept && isNewest) {
      kept =
        cutStep(step, left, isOutput, count) ??
        cutStep(step, most, isOutput, count) ??
        cutStep(step, most, isOutputOrReply, count);
    } else if (!kept && steps.size < CUTTABLE_STEPS && left - sunk >= WORTHWHILE_CUT_TOKENS) {
      kept = cutStep(step, left, isOutput, count);
    }
    if (!kept) break;
    steps.set(position, kept);
    tokens += stepTokens(kept) - sunk;
    if (kept !== step) break;
  }
  return { steps, tokens };
}
