// Works out which words a pattern cannot match without, and how far apart they can be.
import {
  ANY_LONG_WORD,
  keyOf,
  keyOfPair,
  LONE_CHARACTER,
  STEM,
  STEM_OF_LONG_WORD,
  STEM_OPENING,
} from "../kernel/keys.js";
import { INNER_DOT, STEM_LETTERS, TAG_OPENING } from "../kernel/signals.js";
import { type Choice, type Element, type Literal, type Pattern, tableOf } from "../matching/pattern.js";
import { SCHEMES } from "../reading/hosts.js";
import { IDEOGRAPH } from "../reading/kinds.js";
import { foldWord, kindOf } from "../reading/letters.js";
import { frequencyOf, frequencyOfPair } from "./frequency.js";
import { roleOfLetter } from "./roles.js";
import { largest, phrasesOf, WIDEST_ADDRESS, widthOf } from "./shapes.js";

/** Keys of which every match of a part of a pattern has one. */
export interface Cue {
  /** Each with a guess at how often ordinary text has it. */
  keys: Map<number, number>;
  /** Of all the keys together. */
  frequency: number;
  /** The keys that make the pass look for the stems among `keys`. */
  openings: number[];
  /** The most words that a match has up to and with the key's, and after it. */
  lead: number;
  trail: number;
  /** Whether punctuation is among the keys. It may belong to the sentence before. */
  hasMarks: boolean;
}

const FREQUENCY_OF_MARK = 1000;

const cues = new WeakMap<Choice, Cue | undefined>();

/** Undefined if the element can match with no word that it names. */
export function cueOf(element: Element): Cue | undefined {
  if (element.kind === "tag") return cueOfMark(TAG_OPENING, 0);
  if (element.kind === "remote") return merged([cueOfMark(INNER_DOT, WIDEST_ADDRESS), ...schemeCues()]);
  if (element.kind !== "choice") return undefined;
  if (!cues.has(element)) {
    const each = [...phrasesOf(element).map(cueOfPhrase), ...tableOf(element).patterns.map(cueOfPattern)];
    cues.set(element, each.every((cue) => cue !== undefined) ? merged(each) : undefined);
  }
  return cues.get(element);
}

function cueOfMark(mark: number, width: number): Cue {
  const keys = new Map([[keyOf(mark, 0, 0, LONE_CHARACTER), FREQUENCY_OF_MARK]]);
  return { keys, frequency: FREQUENCY_OF_MARK, openings: [], lead: width, trail: width, hasMarks: true };
}

/** Only after a scheme does a host need no dot. */
function schemeCues(): Cue[] {
  return SCHEMES.flatMap(
    (scheme) => cueOfPhrase([{ text: foldWord(scheme), isStem: false, isLong: false }]) ?? [],
  );
}

function merged(each: readonly Cue[]): Cue {
  const keys = new Map(each.flatMap((cue) => [...cue.keys]));
  return {
    keys,
    frequency: [...keys.values()].reduce((sum, frequency) => sum + frequency, 0),
    openings: each.flatMap((cue) => cue.openings),
    lead: largest(each.map((cue) => cue.lead)),
    trail: largest(each.map((cue) => cue.trail)),
    hasMarks: each.some((cue) => cue.hasMarks),
  };
}

function rarest(each: readonly Cue[]): Cue | undefined {
  return [...each].sort((a, b) => Number(a.hasMarks) - Number(b.hasMarks) || a.frequency - b.frequency)[0];
}

function cueOfPattern(pattern: Pattern): Cue | undefined {
  return rarest(
    pattern.flatMap((element, at) => {
      const cue = cueOf(element);
      if (!cue) return [];
      const lead = widthOf(pattern.slice(0, at)) + cue.lead;
      return { ...cue, lead, trail: cue.trail + widthOf(pattern.slice(at + 1)) };
    }),
  );
}

function cueOfPhrase(phrase: readonly Literal[]): Cue | undefined {
  const cues = phrase.flatMap((word, at) => {
    const cue = (key: number, frequency: number, openings: number[] = []): Cue => ({
      keys: new Map([[key, frequency]]),
      frequency,
      openings,
      lead: at + 1,
      trail: phrase.length - at - 1,
      hasMarks: false,
    });
    const letters = lettersOf(word);
    const before = phrase[at - 1];
    if (letters === "" && before?.isStem === false)
      return cue(
        keyOfPair(keyOfWord(lettersOf(before)), ANY_LONG_WORD),
        frequencyOfPair(lettersOf(before), ""),
      );
    if (word.isStem) {
      if (letters.length < STEM_LETTERS) return [];
      const key = keyOfLetters(letters, word.isLong ? STEM_OF_LONG_WORD : STEM);
      return cue(key, 2, [keyOfLetters(letters.slice(0, STEM_LETTERS), STEM_OPENING)]);
    }
    if (!before || before.isStem) return cue(keyOfWord(letters), frequencyOf(letters));
    const first = lettersOf(before);
    return cue(keyOfPair(keyOfWord(first), keyOfWord(letters)), frequencyOfPair(first, letters));
  });
  if (cues.length === 0) throw new SyntaxError(`a stem needs at least ${STEM_LETTERS} letters before its *`);
  return rarest(cues);
}

/** The pass sees no dot before a name. */
function lettersOf({ text }: Literal): string {
  return text[0] === "." ? text.slice(1) : text;
}

function keyOfWord(word: string): number {
  const code = word.charCodeAt(0);
  return kindOf(code) === IDEOGRAPH ? keyOf(code, 0, 0, LONE_CHARACTER) : keyOfLetters(word, word.length);
}

function keyOfLetters(letters: string, length: number): number {
  const packed = (from: number): number =>
    [...letters.slice(from, from + 4)].reduce(
      (sum, char, at) => sum | (roleOfLetter(char.charCodeAt(0)) << (8 * at)),
      0,
    );
  return keyOf(packed(0), packed(4), packed(8), length);
}
