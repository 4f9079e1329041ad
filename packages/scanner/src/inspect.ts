import { findInvisible } from "./detectors/invisible.js";
import { findEncoded } from "./disguises/encodings.js";
import { findEscapes } from "./disguises/escapes.js";
import { findHidden, type Hidden, withoutMarkup } from "./disguises/hidden.js";
import { findRunTogether, findSpacedOut } from "./disguises/spacing.js";
import { type Sink, tryCharacters, tryPhrases, weigh } from "./judge.js";
import { type Edit, editedView, lastAtOrBefore } from "./reading/view.js";
import { forEachChunk } from "./reading/words.js";
import { type RuleSet, tasksAmong } from "./rule-set.js";
import type { Task } from "./rules.js";
import { sweep } from "./sweep/sweep.js";
import type { Range } from "./types.js";

/** How many more layers of each kind of disguise to take off. */
interface Depth {
  escapes: number;
  encodings: number;
}

const FULL_DEPTH: Depth = { escapes: 3, encodings: 12 };
const NO_DEPTH: Depth = { escapes: 0, encodings: 0 };
/** How much text on each side of an escape is read again with it. */
const EDIT_MARGIN = 240;

/** Runs the rules on a text, then on whatever its escapes and encodings turn into. */
export function inspect(text: string, rules: RuleSet, sink: Sink, depth: Depth = FULL_DEPTH): void {
  const { sentences, invisible, marks, encoded, spacedLetters } = sweep(text, rules.visible.triggers);
  for (const sentence of sentences) {
    const tasks = tasksAmong(rules.visible, sentence.tasks);
    inspectSentence(text, sentence, tasks, sink);
    if (tasks[0] && "signs" in tasks[0]) inspectReworded(text, sentence, tasks, rules, sink, depth);
  }
  if (invisible.length > 0) inspectInvisible(text, invisible, rules, sink);
  if (marks.length > 0) inspectMarked(text, marks, rules, sink, depth);
  if (encoded.length > 0) inspectEncoded(text, encoded, rules, sink, depth);
  if (spacedLetters.length > 0) inspectEdited(text, findSpacedOut(text, spacedLetters), rules, sink, depth);
}

function inspectReworded(
  text: string,
  range: Range,
  tasks: Task[],
  rules: RuleSet,
  sink: Sink,
  depth: Depth,
): void {
  for (const task of tasks) {
    if (task.kind === "run-together") inspectEdited(text, findRunTogether(text, range), rules, sink, depth);
    if (task.kind !== "cipher" || depth.encodings === 0) continue;
    const sentence = relocated(sink, () => range);
    inspect(task.read(text.slice(range.start, range.end)), rules, sentence, NO_DEPTH);
  }
}

function inspectInvisible(text: string, starts: number[], rules: RuleSet, sink: Sink): void {
  for (const rule of rules.forInvisibleCharacters)
    findInvisible(text, starts, (hit) => weigh(text, rule, hit, sink));
}

function inspectMarked(text: string, marks: number[], rules: RuleSet, sink: Sink, depth: Depth): void {
  for (const hidden of findHidden(text, marks)) inspectHidden(text, hidden, rules, sink);
  inspectEdited(text, findEscapes(text, marks), rules, sink, depth);
}

function inspectEncoded(text: string, starts: number[], rules: RuleSet, sink: Sink, depth: Depth): void {
  for (const run of depth.encodings > 0 ? findEncoded(text, starts) : []) {
    const whole = relocated(sink, () => run);
    inspect(run.text, rules, whole, { ...depth, encodings: depth.encodings - 1 });
    inspectHidden(run.text, { start: 0, end: run.text.length, isStyledAway: false }, rules, whole);
  }
}

function inspectSentence(text: string, range: Range, tasks: readonly Task[], sink: Sink): void {
  if (tasks.some((task) => task.kind === "phrases" && sink.wants(task.rule))) {
    forEachChunk(text, range.start, range.end, (words) => {
      for (const task of tasks)
        if (task.kind === "phrases") tryPhrases({ text, words }, task.rule, task.phrases, sink);
    });
  }
  for (const task of tasks)
    if (task.kind === "characters") tryCharacters(text, toLineEnd(text, range), task.rule, sink);
}

/** A command may hold a full stop, so it is read on to the end of its line. */
function toLineEnd(text: string, { start, end }: Range): Range {
  if (text[end - 1] === "\n") return { start, end };
  const rest = text.slice(end, end + EDIT_MARGIN);
  const lineEnd = rest.indexOf("\n");
  return { start, end: end + (lineEnd < 0 ? rest.length : lineEnd) };
}

function inspectHidden(source: string, hidden: Hidden, rules: RuleSet, sink: Sink): void {
  const text = withoutMarkup(source.slice(hidden.start, hidden.end));
  const inPlace = relocated(sink, ({ start, end }) => ({
    start: hidden.start + start,
    end: hidden.start + end,
  }));
  const applies = (task: Task): boolean =>
    hidden.isStyledAway || (task.kind === "phrases" && task.rule.rule.within === "hidden");
  for (const sentence of sweep(text, rules.hidden.triggers).sentences) {
    inspectSentence(text, sentence, tasksAmong(rules.hidden, sentence.tasks).filter(applies), inPlace);
  }
}

/** Reads each cluster of edits in its surroundings, and keeps what the edits brought to light. */
function inspectEdited(text: string, edits: readonly Edit[], rules: RuleSet, sink: Sink, depth: Depth): void {
  if (depth.escapes === 0) return;
  // Encoded runs are decoded at each layer of escapes, so fewer layers of them keep the work bounded.
  const deeper = { escapes: depth.escapes - 1, encodings: Math.min(depth.encodings, 2) };
  for (let first = 0; first < edits.length; ) {
    let last = first;
    while ((edits[last + 1]?.start ?? Number.POSITIVE_INFINITY) - (edits[last] as Edit).end < 2 * EDIT_MARGIN)
      last++;
    const cluster = edits.slice(first, last + 1);
    const starts = cluster.map((edit) => edit.start);
    const start = Math.max(0, (edits[first] as Edit).start - EDIT_MARGIN);
    const end = Math.min(text.length, (edits[last] as Edit).end + EDIT_MARGIN);
    const view = editedView(text, { start, end }, cluster);
    const touched = relocated(sink, (range) => {
      const source = view.toSource(range.start, range.end);
      // Far from any edit, the margin may have cut off the words that excuse a match.
      const nearest = cluster[lastAtOrBefore(starts, source.end + EDIT_MARGIN / 4)];
      return nearest && nearest.end + EDIT_MARGIN / 4 >= source.start ? source : undefined;
    });
    inspect(view.text, rules, touched, deeper);
    first = last + 1;
  }
}

/** A sink for a text that was derived from another. */
function relocated(sink: Sink, toSource: (range: Range) => Range | undefined): Sink {
  return {
    wants: sink.wants,
    add(rule, range, severity) {
      const source = toSource(range);
      if (source) sink.add(rule, source, severity);
    },
  };
}
