import { MOST_STEPS } from "../kernel/signals.js";
import { type Pattern, parsePattern } from "../matching/pattern.js";
import { entriesOf, type Lists } from "../matching/syntax.js";
import { type Cue, cueOf } from "./cues.js";
import { formsOf, spanOf, widthOf } from "./shapes.js";

/** What a sentence must hold to be worth a task. */
export interface Watch {
  /** Each with how many words after the one before it can come. */
  steps: Step[];
  isOrdered: boolean;
  /** The rarest cue that is sure to be in the last sentence. Only its words make the pass look at the others. */
  awaited: Cue;
  /** The rarest of the others, if there are any. */
  second: Cue;
  /** Over how many earlier sentences a match can reach. */
  span: number;
}

interface Step {
  cue: Cue;
  reach: number;
}

// Like all frequencies, these are in 100,000 words. They decide how fast a scan is, and never what it finds.
/** Words that are more common than this cost more to follow than they rule out. */
const COMMON = 3000;
/** A watch that would fire less often than this is not worth refining. */
const SELDOM = 0.3;
const MOST_FORMS = 40;
const STEPS = 6;
/** How many checks of a watch are worth one firing less. Found by trial. */
const CHECKS_PER_FIRING = 30;
const SENTENCE_WORDS = 15;

const MOST_ENDINGS = 500;

/** A word of each group, in any order. Throws a `SyntaxError` if one needs no word. */
export function watchOfTriggers(groups: readonly string[], lists: Lists): Watch {
  const cues = groups
    .flatMap((group) => parsePattern(`(${entriesOf(group).join("|")})`, lists))
    .map((choice) => (canBeAwaited(choice) && cueOf(choice)) || needsWord())
    .sort(byFrequency);
  const steps = cues.slice(0, MOST_STEPS).map((cue) => ({ cue, reach: 0 }));
  const [awaited = needsWord(), second = awaited] = cues;
  return { steps, isOrdered: false, awaited, second, span: 0 };
}

/** Every match of the phrase fires one of these. Throws a `SyntaxError` if it needs no word in its last sentence. */
export function watchesOfPhrase(phrase: string, lists: Lists): Watch[] {
  const forms = awaitableForms(parsePattern(phrase, lists)).map(watched);
  const done: Watch[] = [];
  for (let form = forms.pop(); form; form = forms.pop()) {
    const better = form.cost > SELDOM ? refined(form, MOST_FORMS - done.length - forms.length) : undefined;
    if (better) forms.push(...better);
    else done.push(form.watch);
    forms.sort((a, b) => a.cost - b.cost);
  }
  return done;
}

/** One of the ways in which a phrase can go. */
interface Form {
  pattern: Pattern;
  watch: Watch;
  /** A guess at how often ordinary text fires the watch, plus the work of checking it. */
  cost: number;
}

/** Writes out a choice that holds the last `...`, so that what follows that can be awaited. */
function awaitableForms(pattern: Pattern): Pattern[] {
  const at = lastBreakOf(pattern);
  const forms = pattern.slice(at + 1).some(canBeAwaited) ? undefined : formsOf(pattern, at);
  const all = forms?.flatMap(awaitableForms) ?? [pattern];
  if (all.length > MOST_ENDINGS)
    throw new SyntaxError(`can end in over ${MOST_ENDINGS} ways that hold a "..."`);
  return all;
}

/** Writes out the choice that makes a form cost least, if any is worth it. */
function refined({ pattern, cost }: Form, room: number): Form[] | undefined {
  const costOf = (forms: Form[]): number => forms.reduce((sum, form) => sum + form.cost, 0);
  return pattern
    .map((_, at) => formsOf(pattern, at)?.flatMap(awaitableForms).map(watched) ?? [])
    .filter((forms) => forms.length > 0 && forms.length <= room && costOf(forms) < cost * 0.9)
    .sort((a, b) => costOf(a) - costOf(b))[0];
}

function watched(pattern: Pattern): Form {
  const lastBreak = lastBreakOf(pattern);
  const required = pattern
    .flatMap((element, at) => {
      const cue = cueOf(element);
      return cue ? { cue, at, isAwaitable: at > lastBreak && canBeAwaited(element) } : [];
    })
    .sort((a, b) => byFrequency(a.cue, b.cue));
  const awaited = required.find(({ isAwaitable }) => isAwaitable) ?? needsWord();
  // Two steps may not share a place, as two marks can.
  const mark = required.find(({ cue }) => cue.hasMarks);
  const others = required
    .filter((step, rank) => step !== awaited && (rank < 2 || step.cue.frequency < COMMON))
    .filter((step) => step === mark || !step.cue.hasMarks);
  const chosen = [awaited, ...others].slice(0, STEPS).sort((a, b) => a.at - b.at);
  const steps = chosen.map(({ cue, at }, index) => {
    const before = chosen[index - 1];
    return {
      cue,
      reach: before ? before.cue.trail + widthOf(pattern.slice(before.at + 1, at)) + cue.lead : 0,
    };
  });
  const watch = {
    steps,
    isOrdered: true,
    awaited: awaited.cue,
    second: (others[0] ?? awaited).cue,
    span: Math.min(spanOf(pattern), MOST_STEPS - 1),
  };
  const rate = steps.reduce((product, step, at) => product * chanceOf(step, at), 100_000);
  return { pattern, watch, cost: rate + awaited.cue.frequency / CHECKS_PER_FIRING };
}

function chanceOf({ cue, reach }: Step, at: number): number {
  // Words that a pattern puts together also meet in ordinary text, some ten times more often than by chance.
  const tries = at === 0 ? 1 : 10 * Math.min(reach + 1, SENTENCE_WORDS);
  return Math.min(1, (tries * cue.frequency) / 100_000);
}

function canBeAwaited(element: Pattern[number]): boolean {
  return cueOf(element)?.hasMarks === false;
}

function lastBreakOf(pattern: Pattern): number {
  return pattern.findLastIndex((element) => spanOf([element]) > 0);
}

function byFrequency(a: Cue, b: Cue): number {
  return a.frequency - b.frequency;
}

function needsWord(): never {
  throw new SyntaxError("needs a word that is not optional");
}
