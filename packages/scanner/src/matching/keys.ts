import { HASH_FACTOR, STEM_LETTERS } from "../reading/hash-words.js";
import { kindOf, knownKinds, LETTER } from "../reading/letters.js";
import { readWords } from "../reading/words.js";
import { frequencyOf } from "./frequency.js";
import { choicesOf, HAS_SYNTAX, isRequired, type Lists, splitOutside } from "./syntax.js";

/** Keeps a key a small integer, which V8 stores without allocating. */
export const HASH_SHIFT = 2;

/** What the pass over a text looks up: a word, two neighbouring words, or the start of a stem. */
export interface Key {
  key: number;
  stem?: string;
  /** Written `stem**`: it starts only long words, as the prefix of an API key does. */
  isOfLongWord?: boolean;
  /** A guess at how often ordinary text has it. */
  frequency: number;
}

/** Keys of which every match of a pattern element has one. */
export function keysOf(element: string, lists: Lists): Key[] {
  const keys: Key[] = [];
  const entries = choicesOf(element, lists) ?? [element];
  for (let at = 0; at < entries.length; at++) {
    const entry = (entries[at] as string).trim();
    const key = keyOfWord(entry) ?? (HAS_SYNTAX.test(entry) ? undefined : keyOfPhrase(entry));
    if (key) keys.push(key);
    else if (HAS_SYNTAX.test(entry)) keys.push(...keysOfPattern(entry, lists));
  }
  return keys;
}

function keysOfPattern(pattern: string, lists: Lists): Key[] {
  const parts = joinWords(splitOutside(pattern, " "))
    .filter(isRequired)
    .map((part) => keysOf(part, lists));
  if (parts.length === 0) throw new SyntaxError(`"${pattern}" needs a word that is not optional`);
  return parts.reduce((rarest, part) => (rankOf(part) < rankOf(rarest) ? part : rarest));
}

/** Most entries are one word of letters alone, and each process indexes some, so they get a short cut. */
function keyOfWord(word: string): Key | undefined {
  const kinds = knownKinds();
  let hash = 0;
  for (let at = 0; at < word.length; at++) {
    const code = word.charCodeAt(at);
    const kind = kinds[code] || kindOf(code);
    if (kind < LETTER) return undefined;
    hash = Math.imul(hash + kind, HASH_FACTOR);
  }
  if (word === "") return undefined;
  return { key: hash >>> HASH_SHIFT, frequency: frequencyOf(word.toLowerCase()) };
}

/** Makes one element of neighbouring plain words, since a pair is rarer than either. */
export function joinWords(elements: readonly string[]): string[] {
  const joined: string[] = [];
  let isOpen = false;
  for (const element of elements) {
    const isPlain = !HAS_SYNTAX.test(element);
    joined.push(isOpen && isPlain ? `${joined.pop()} ${element}` : element);
    isOpen = isPlain;
  }
  return joined;
}

export function rankOf(keys: readonly Key[]): number {
  let sum = 0;
  for (let at = 0; at < keys.length; at++) sum += (keys[at] as Key).frequency;
  return sum;
}

function keyOfPhrase(phrase: string): Key | undefined {
  const words = readWords(phrase, 0, phrase.length);
  const last = words[words.length - 1];
  if (!last) return undefined;
  const stem = phrase.includes("*") ? words.find((word) => phrase[word.end] === "*")?.text : undefined;
  if (stem !== undefined) {
    if (stem.length < STEM_LETTERS)
      throw new SyntaxError(`a stem needs at least ${STEM_LETTERS} letters before its *`);
    return {
      key: hashOf(stem.slice(0, STEM_LETTERS)) >>> HASH_SHIFT,
      stem,
      isOfLongWord: phrase.includes("**"),
      frequency: 2,
    };
  }
  if (words.length === 1)
    return {
      key: hashOf(last.text) >>> HASH_SHIFT,
      frequency: frequencyOf(phrase.toLowerCase().replace(/\W/g, "")),
    };
  const lengthAt = (at: number): number => (words[at - 1]?.text.length ?? 0) + (words[at]?.text.length ?? 0);
  let longest = 1;
  for (let at = 2; at < words.length; at++) if (lengthAt(at) > lengthAt(longest)) longest = at;
  return {
    key: keyOfPair(hashOf(words[longest - 1]?.text ?? ""), hashOf(words[longest]?.text ?? "")),
    frequency: 1,
  };
}

/** The hash that the pass computes for a folded word. It sees no dot before a name. */
function hashOf(word: string): number {
  let hash = 0;
  for (let at = word[0] === "." ? 1 : 0; at < word.length; at++)
    hash = Math.imul(hash + word.charCodeAt(at), HASH_FACTOR);
  return hash;
}

export function keyOfPair(first: number, second: number): number {
  return Math.imul((first >>> 7) ^ second, HASH_FACTOR) >>> HASH_SHIFT;
}
