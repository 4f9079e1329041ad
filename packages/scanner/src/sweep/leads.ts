import { FOUND_ENCODED, FOUND_INVISIBLE, FOUND_MARK, FOUND_SENTENCE, FOUND_TASK } from "../kernel/signals.js";
import type { Range } from "../types.js";

/** What one pass over a text found worth a closer look. */
export interface Leads {
  /** Sentences, or a few in a row, each with the tasks whose triggers it holds. */
  sentences: (Range & { tasks: number[] })[];
  /** Where an escape or hidden text may open. */
  marks: number[];
  /** Where a run of invisible characters may start. */
  invisible: number[];
  /** Where encoded text may start. */
  encoded: number[];
  /** Where the fourth of each row of single letters ends. */
  spacedLetters: number[];
}

// A pass runs to its end before the next starts.
let leads: Leads;
let tasks: number[] = [];

/** The leads that the kernel's reports will go to from now on. */
export function openLeads(): Leads {
  leads = { sentences: [], marks: [], invisible: [], encoded: [], spacedLetters: [] };
  return leads;
}

export function report(found: number, first: number, second: number): void {
  if (found === FOUND_MARK) leads.marks.push(first);
  else if (found === FOUND_INVISIBLE) leads.invisible.push(first);
  else if (found === FOUND_ENCODED) leads.encoded.push(first);
  else if (found === FOUND_TASK) {
    if (!tasks.includes(first)) tasks.push(first);
  } else if (found === FOUND_SENTENCE) {
    leads.sentences.push({ start: first, end: second, tasks });
    tasks = [];
  } else leads.spacedLetters.push(first);
}
