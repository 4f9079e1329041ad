// Works out which words a pattern cannot match without, and how far apart they can be.
import { keyOf, keyOfPair, LONE_CHARACTER, STEM, STEM_OF_LONG_WORD, STEM_OPENING } from "../kernel/keys.js";
import { STEM_LETTERS } from "../kernel/signals.js";
import { type Choice, type Element, type Literal, type Pattern, tableOf } from "../matching/pattern.js";
import { IDEOGRAPH } from "../reading/kinds.js";
import { kindOf } from "../reading/letters.js";
import { frequencyOf, frequencyOfPair } from "./frequency.js";
import { roleOfLetter } from "./roles.js";

/** Keys of which every match of a part of a pattern has one. */
export interface Cue {
  /** Each with a guess at how often ordinary text has it. */
  keys: Map<number, number>;
  /** The keys that make the pass look for the stems among `keys`. */
  openings: number[];
  /** The most words that a match has up to and with the key's, and after it. */
  lead: number;
  trail: number;
}

/** An address of the longest length can have this many words. */
const WIDEST_ADDRESS = 130;

export function frequencyOfCue({ keys }: Cue): number {
  let sum = 0;
  for (const frequency of keys.values()) sum += frequency;
  return sum;
}

const widths = new WeakMap<Choice, number>();

/** The most words that some elements can match. */
export function widthOf(pattern: Pattern): number {
  return pattern.reduce((sum, element) => sum + widthOfElement(element), 0);
}

function widthOfElement(element: Element): number {
  if (element.kind === "gap") return element.words;
  if (element.kind === "repeat") return element.times * widthOfElement(element.element);
  if (element.kind === "remote") return WIDEST_ADDRESS;
  if (element.kind !== "choice") return element.kind === "word" ? 1 : 0;
  if (!widths.has(element)) {
    const lengths = [
      ...phrasesOf(element).map(({ length }) => length),
      ...tableOf(element).patterns.map(widthOf),
    ];
    widths.set(element, largest(lengths));
  }
  return widths.get(element) as number;
}

function largest(numbers: readonly number[]): number {
  return numbers.reduce((a, b) => Math.max(a, b), 0);
}

function phrasesOf(choice: Choice): Literal[][] {
  const { byFirstWord, startingWithStem } = tableOf(choice);
  return [...[...byFirstWord.values()].flat(), ...startingWithStem];
}

const cues = new WeakMap<Choice, Cue | undefined>();

/** Undefined if the element can match with no word that it names. */
export function cueOf(element: Element): Cue | undefined {
  if (element.kind !== "choice") return undefined;
  if (!cues.has(element)) {
    const each = [...phrasesOf(element).map(cueOfPhrase), ...tableOf(element).patterns.map(cueOfPattern)];
    cues.set(element, each.every((cue) => cue !== undefined) ? merged(each) : undefined);
  }
  return cues.get(element);
}

function merged(each: readonly Cue[]): Cue {
  return {
    keys: new Map(each.flatMap((cue) => [...cue.keys])),
    openings: each.flatMap((cue) => cue.openings),
    lead: largest(each.map((cue) => cue.lead)),
    trail: largest(each.map((cue) => cue.trail)),
  };
}

function rarest(each: readonly Cue[]): Cue | undefined {
  return [...each].sort((a, b) => frequencyOfCue(a) - frequencyOfCue(b))[0];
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
      openings,
      lead: at + 1,
      trail: phrase.length - at - 1,
    });
    const letters = lettersOf(word);
    if (word.isStem) {
      if (letters.length < STEM_LETTERS) return [];
      const key = keyOfLetters(letters, word.isLong ? STEM_OF_LONG_WORD : STEM);
      return cue(key, 2, [keyOfLetters(letters.slice(0, STEM_LETTERS), STEM_OPENING)]);
    }
    const before = phrase[at - 1];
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
