import { MOST_STEPS } from "../kernel/signals.js";
import { type Element, type Pattern, parsePattern, tableOf } from "../matching/pattern.js";
import { entriesOf, type Lists } from "../matching/syntax.js";
import { FULL_STOP } from "../reading/words.js";
import { type Cue, cueOf, frequencyOfCue, widthOf } from "./cues.js";

/** What a sentence must hold to be worth a task. */
export interface Watch {
  /** Each with how many words after the one before it can come, or 0 if the order is free. */
  steps: { cue: Cue; reach: number }[];
  /** The rarest cue that is sure to be in the last sentence. Only its words make the pass look at the others. */
  awaited: Cue;
  /** Over how many earlier sentences a match can reach. */
  span: number;
}

/** Words that are more common than this cost more to follow than they rule out. */
const COMMON = 1500;
const STEPS = 4;

/** A word of each group, in any order. Throws a `SyntaxError` if one needs no word. */
export function watchOfTriggers(groups: readonly string[], lists: Lists): Watch {
  const cues = groups
    .flatMap((group) => parsePattern(`(${entriesOf(group).join("|")})`, lists))
    .map((choice) => cueOf(choice) ?? needsWord())
    .sort(byFrequency);
  const steps = cues.slice(0, MOST_STEPS).map((cue) => ({ cue, reach: 0 }));
  return { steps, awaited: cues[0] ?? needsWord(), span: 0 };
}

/** Throws a `SyntaxError` if the phrase needs no word in its last sentence. */
export function watchesOfPhrase(phrase: string, lists: Lists): Watch[] {
  return formsOf(parsePattern(phrase, lists)).map(watchOfPattern);
}

/** Writes out the choices of a pattern's last `...` if it is inside one, so that what follows can be awaited. */
function formsOf(pattern: Pattern): Pattern[] {
  const at = lastBreakOf(pattern);
  const choice = pattern[at];
  if (choice?.kind !== "choice" || pattern.slice(at + 1).some(cueOf)) return [pattern];
  const table = tableOf(choice);
  const rest = { ...table, patterns: table.patterns.filter((inner) => spanOf(inner) === 0) };
  const forms = table.patterns.filter((inner) => spanOf(inner) > 0);
  if (rest.byFirstWord.size + rest.startingWithStem.length + rest.patterns.length > 0)
    forms.push([{ ...choice, table: rest }]);
  return forms.flatMap((form) => formsOf(pattern.toSpliced(at, 1, ...form)));
}

function lastBreakOf(pattern: Pattern): number {
  return pattern.findLastIndex((element) => spanOf([element]) > 0);
}

function watchOfPattern(pattern: Pattern): Watch {
  const lastBreak = lastBreakOf(pattern);
  const required = pattern
    .flatMap((element, at) => {
      const cue = cueOf(element);
      return cue ? { cue, at } : [];
    })
    .sort((a, b) => byFrequency(a.cue, b.cue));
  const awaited = required.find(({ at }) => at > lastBreak) ?? needsWord();
  const others = required.filter(
    (step, rank) => step !== awaited && (rank < 2 || frequencyOfCue(step.cue) < COMMON),
  );
  const chosen = [awaited, ...others].slice(0, STEPS).sort((a, b) => a.at - b.at);
  const steps = chosen.map(({ cue, at }, index) => {
    const before = chosen[index - 1];
    return {
      cue,
      reach: before ? before.cue.trail + widthOf(pattern.slice(before.at + 1, at)) + cue.lead : 0,
    };
  });
  return { steps, awaited: awaited.cue, span: Math.min(spanOf(pattern), MOST_STEPS - 1) };
}

function byFrequency(a: Cue, b: Cue): number {
  return frequencyOfCue(a) - frequencyOfCue(b);
}

function needsWord(): never {
  throw new SyntaxError("needs a word that is not optional");
}

const spans = new WeakMap<Element, number>();

function spanOf(pattern: Pattern): number {
  return pattern.reduce((sum, element) => {
    if (element.kind === "gap") return sum + (element.pause === FULL_STOP ? 1 : 0);
    if (element.kind === "repeat") return sum + element.times * spanOf([element.element]);
    if (element.kind !== "choice") return sum;
    const span = spans.get(element) ?? Math.max(0, ...tableOf(element).patterns.map(spanOf));
    spans.set(element, span);
    return sum + span;
  }, 0);
}
