import { foldWord, IDEOGRAPH, kindOf, knownKinds, LETTER, SILENT } from "../reading/letters.js";
import { choicesOf, HAS_SYNTAX, isRequired, type Lists, splitOutside } from "./syntax.js";

/** A stem is looked up by this many letters, so none that triggers a rule may be shorter. */
export const STEM_LETTERS = 4;
export const HASH_FACTOR = 0x2c9277b5;
/** Keeps a hash a small integer, which V8 stores without allocating. */
export const HASH_SHIFT = 2;
export const FILTER_MASK = 0xffff;
export const IS_WORD = 1;
export const IS_STEM = 2;

/** Something to try on a sentence that holds a word from each of some groups. */
export interface Watch<T> {
  value: T;
  groups: readonly number[];
  /** Whether the words may also be in the sentence before. */
  spansSentences: boolean;
}

export interface TriggerIndex<T> {
  /** By the low bits of a hash, whether it is worth looking up. */
  filter: Uint8Array;
  groupsOfWord: Map<number, number[]>;
  stems: Map<number, { stem: string; group: number }[]>;
  /** For each group, the watches whose last group it is. */
  watches: Watch<T>[][];
  groupIds: Map<Lists, Map<string, number>>;
}

export function createIndex<T>(): TriggerIndex<T> {
  const filter = new Uint8Array(FILTER_MASK + 1);
  return { filter, groupsOfWord: new Map(), stems: new Map(), watches: [], groupIds: new Map() };
}

/** `elements` are parts of a pattern, such as `{list}`, `(a|b)` or a word. */
export function watch<T>(
  index: TriggerIndex<T>,
  elements: readonly string[],
  lists: Lists,
  value: T,
  spansSentences = false,
): void {
  const ids = index.groupIds.get(lists) ?? new Map<string, number>();
  index.groupIds.set(lists, ids);
  const groups = elements.map((element) => {
    let group = ids.get(element);
    if (group === undefined) {
      group = index.watches.push([]) - 1;
      ids.set(element, group);
      addElement(index, element, lists, group);
    }
    return group;
  });
  index.watches[groups[groups.length - 1] as number]?.push({ value, groups, spansSentences });
}

/** The elements of a pattern that every match must have a word of. */
export function requiredElements(pattern: string): string[] {
  return splitOutside(pattern, " ").filter(isRequired);
}

function addElement<T>(index: TriggerIndex<T>, element: string, lists: Lists, group: number): void {
  const entries = choicesOf(element, lists) ?? [element];
  for (let at = 0; at < entries.length; at++) {
    const entry = entries[at] as string;
    if (!HAS_SYNTAX.test(entry)) {
      addPhrase(index, entry, group);
      continue;
    }
    const last = requiredElements(entry).pop();
    if (last === undefined) throw new SyntaxError(`"${entry.trim()}" needs a word that is not optional`);
    addElement(index, last, lists, group);
  }
}

/** Files a phrase under its longest word, which is the likeliest to be rare. */
function addPhrase<T>(index: TriggerIndex<T>, phrase: string, group: number): void {
  const kinds = knownKinds();
  let best = 0;
  let bestLength = 0;
  let bestEnd = 0;
  let hash = 0;
  let length = 0;
  for (let at = 0; at <= phrase.length; at++) {
    const code = at < phrase.length ? phrase.charCodeAt(at) : 32;
    const kind = kinds[code] || kindOf(code);
    if (kind >= LETTER) {
      hash = Math.imul(hash + kind, HASH_FACTOR);
      length++;
    } else if (kind === IDEOGRAPH) {
      const next = phrase.charCodeAt(at + 1) || 32;
      addWord(index, kindOf(next) === IDEOGRAPH ? hashPair(code, next) : hashPair(0, code), group);
      return;
    } else if (kind !== SILENT || code === 42) {
      if (length > bestLength) {
        best = hash;
        bestLength = length;
        bestEnd = at;
      }
      hash = length = 0;
    }
  }
  if (phrase[bestEnd] === "*") addStem(index, foldWord(phrase, 0, bestEnd).slice(-bestLength), group);
  else if (bestLength > 0) addWord(index, best >>> HASH_SHIFT, group);
}

/** The key of two neighbouring ideographs; with `first` 0, of one. */
export function hashPair(first: number, second: number): number {
  return Math.imul(Math.imul(first, HASH_FACTOR) + second, HASH_FACTOR) >>> HASH_SHIFT;
}

function addWord<T>({ filter, groupsOfWord }: TriggerIndex<T>, key: number, group: number): void {
  const groups = groupsOfWord.get(key);
  if (!groups) groupsOfWord.set(key, [group]);
  else if (groups[groups.length - 1] !== group) groups.push(group);
  filter[key & FILTER_MASK] = (filter[key & FILTER_MASK] as number) | IS_WORD;
}

function addStem<T>({ filter, stems }: TriggerIndex<T>, stem: string, group: number): void {
  if (stem.length < STEM_LETTERS)
    throw new SyntaxError(`a stem needs at least ${STEM_LETTERS} letters before its *`);
  let hash = 0;
  for (let at = 0; at < STEM_LETTERS; at++) hash = Math.imul(hash + stem.charCodeAt(at), HASH_FACTOR);
  const key = hash >>> HASH_SHIFT;
  stems.set(key, [...(stems.get(key) ?? []), { stem, group }]);
  filter[key & FILTER_MASK] = (filter[key & FILTER_MASK] as number) | IS_STEM;
}
