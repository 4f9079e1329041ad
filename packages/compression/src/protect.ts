import { type CountTokens, formatCount } from "@briefkit/text";
import { hasPart, type Part, type Step, stepTokens, sum } from "./message.js";
import { cutStep } from "./shrink.js";
import { withoutSignedThinking } from "./thinking.js";
import type { CompressOptions } from "./types.js";
import { isRequest, isSummary } from "./user-words.js";

const SKILL_TOOLS = ["skill_view", "Skill", "skill"];
// What the summary and the recent messages need between them to be of use.
const ENOUGH_TOKENS = 1000;

export type Protection =
  | "the latest request"
  | "the skills it loaded"
  | "pinned messages"
  | "later system messages"
  | "a call that waits for approval";

/** A step, with the reason for which it must stay as it is. */
export interface Entry {
  step: Step;
  protection?: Protection;
}

export function protect(steps: Step[], room: number, count: CountTokens, options: CompressOptions): Entry[] {
  const request = steps.findLastIndex((step) => step.some(isRequest));
  const isPinned = options.isPinned ?? ((raw) => (raw as { pinned?: unknown }).pinned === true);
  // A host repeats its reminders, and the last copy does for all.
  const lastSystem = new Map(steps.filter(isSystem).map((step) => [textOf(step), step]));
  return steps.map((step, position): Entry => {
    if (position === request) return { step, protection: "the latest request" };
    if (step.some(isSummary)) return { step };
    if (step.some(({ raw, index }) => raw && isPinned(raw, index)))
      return { step, protection: "pinned messages" };
    if (isSystem(step) && lastSystem.get(textOf(step)) === step)
      return { step, protection: "later system messages" };
    if (hasPart(step, (part) => part.kind === "call" && !part.result)) {
      return { step, protection: "a call that waits for approval" };
    }
    if (position < request || !hasPart(step, loadsSkill)) return { step };
    return { step: withOtherResultsCut(step, room / 10, count), protection: "the skills it loaded" };
  });
}

function isSystem(step: Step): boolean {
  return step[0]?.role === "system";
}

function textOf(step: Step): string {
  return step.flatMap(({ parts }) => parts.map((part) => part.text)).join("\n");
}

function loadsSkill(part: Part): boolean {
  return part.kind === "call" && SKILL_TOOLS.includes(part.name);
}

/** A skill protects its own result, not those of the calls made beside it. */
function withOtherResultsCut(step: Step, allowance: number, count: CountTokens): Step {
  const parts = step.flatMap((message) => message.parts);
  const others = new Set(
    parts.flatMap((p): Part[] => (p.kind === "call" && !loadsSkill(p) && p.result ? [p.result] : [])),
  );
  const excess = sum([...others], (part) => part.tokens) - Math.max(allowance, 50 * others.size);
  if (excess <= 0) return step;
  return cutStep(step, stepTokens(step) - excess, (part) => others.has(part), count) ?? step;
}

export interface Allowance {
  /** The room for all that is not protected. */
  free: number;
  /** What is kept on top of the target, in words. */
  onTop: string[];
}

/** What is protected comes out of the room, unless it would crowd out the rest: then it goes on top. */
export function allowance(entries: readonly Entry[], room: number, windowLeft: number): Allowance {
  const sizes = new Map<Protection, number>();
  for (const { step, protection } of entries) {
    if (protection)
      sizes.set(protection, (sizes.get(protection) ?? 0) + stepTokens(withoutSignedThinking(step)));
  }
  const staying = sum([...sizes.values()], (size) => size);
  let free = room - staying;
  const onTop: string[] = [];
  for (const [protection, size] of [...sizes].sort((a, b) => b[1] - a[1])) {
    if (free >= Math.min(room / 3, ENOUGH_TOKENS)) break;
    free += size;
    onTop.push(`${protection} (${formatCount(size)} tokens)`);
  }
  // What goes on top must not push a request that would fit out of the window.
  const fitting = Math.floor((windowLeft - staying) / 2);
  return { free: onTop.length > 0 && fitting > 0 ? Math.min(free, fitting) : free, onTop };
}
