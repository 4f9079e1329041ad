import type { CountTokens } from "@briefkit/text";
import { eachIdentifier } from "./identifiers.js";
import { isKey } from "./redact.js";

/** An identifier, with how likely the work is to need it again and the place that best explains it. */
export interface Mention<Place> {
  word: string;
  score: number;
  place: Place | undefined;
  placeScore: number;
  /** The text that counted it last, so that repeats within one text count for little. */
  lastText: number;
  tokens: number;
}

export interface Mentions<Place> {
  /** `age` runs from 0 for the newest step to 1 for the oldest. */
  add(text: string, origin: Origin, age: number, place?: Place): void;
  /** How many words were too long to be tracked. */
  tooLong(): number;
  /** The likeliest for their price first, without those that are `present` anyway. */
  ranked(
    count: CountTokens,
    present: ReadonlySet<string>,
    isFocus?: (word: string) => boolean,
    weigh?: (place: Place) => number,
  ): Mention<Place>[];
}

/** A name that the work wrote or read counts for more than one that a tool happened to print. */
const WEIGHTS = { user: 3, assistant: 2, arguments: 4, summary: 2, file: 2.5, output: 0.8 };
export type Origin = keyof typeof WEIGHTS;

// In a text longer than this, each name counts for less.
const ORDINARY_CHARS = 1500;
const REPEAT_SHARE = 0.4;
// A tool's schema gives the names of fields again; nothing gives their values again.
const FIELD_SHARE = 0.2;
// A count is rounded up, which in a list of short words adds up.
const ROUNDING = 0.3;
const FOCUS_BOOST = 10;
// The oldest step counts half as much as the newest.
const AGE_PENALTY = 1;

export function createMentions<Place>(): Mentions<Place> {
  const byWord = new Map<string, Mention<Place>>();
  let texts = 0;
  let tooLong = 0;
  return {
    tooLong: () => tooLong,
    add(text, origin, age, place) {
      const id = ++texts;
      const dilution = Math.sqrt(Math.max(1, text.length / ORDINARY_CHARS));
      const full = WEIGHTS[origin] / dilution / (1 + AGE_PENALTY * age);
      const count = (word: string, isField: boolean): void => {
        const score = isField ? full * FIELD_SHARE : full;
        const known = byWord.get(word);
        if (!known) {
          byWord.set(word, { word, score, place, placeScore: place ? score : 0, lastText: id, tokens: 0 });
          return;
        }
        known.score += known.lastText === id ? score * REPEAT_SHARE : score;
        known.lastText = id;
        if (place && score >= known.placeScore) {
          known.place = place;
          known.placeScore = score;
        }
      };
      eachIdentifier(text, count, () => tooLong++);
    },
    ranked(count, present, isFocus, weigh) {
      const all = [...byWord.values()].filter(({ word }) => !present.has(word) && !isKey(word));
      for (const mention of all) {
        const { word, place } = mention;
        const weight =
          shapeWeight(word) * (isFocus?.(word) ? FOCUS_BOOST : 1) * (place && weigh ? weigh(place) : 1);
        mention.tokens = Math.max(1, count(` ${word}`) - ROUNDING);
        mention.score *= weight / mention.tokens;
      }
      return all.sort((a, b) => b.score - a.score);
    },
  };
}

const SHOUTED_WORD = /^[A-Z]+$/;
const MEASUREMENT = /^\d+\.\d+[a-z]*$|^\d{4}-\d\d-\d\dT/;
const DEPENDENCY_PATH = /node_modules\/|site-packages\/|__pycache__|\.git\//;

function shapeWeight(word: string): number {
  if (DEPENDENCY_PATH.test(word) || MEASUREMENT.test(word)) return 0.2;
  return SHOUTED_WORD.test(word) ? 0.5 : 1;
}

export function identifiersIn(texts: Iterable<string>, found: Set<string> = new Set()): Set<string> {
  for (const text of texts) eachIdentifier(text, (word) => found.add(word));
  return found;
}
