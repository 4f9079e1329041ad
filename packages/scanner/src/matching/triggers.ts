import { type Key, keysOf, rankOf } from "./keys.js";
import type { Lists } from "./syntax.js";

export const FILTER_MASK = 0xffff;
/** From this many letters on, a word may be encoded text. */
export const LONG_WORD = 11;
export const IS_WORD = 1;
export const IS_STEM = 2;
/** A watch checks this many groups at most, the rarest. */
const MOST_GROUPS = 4;

/** A task to try on a sentence that holds a word from each of some groups. */
export interface Watch {
  task: number;
  groups: readonly number[];
  /** Whether the words may also be in the sentence before. */
  spans: boolean;
}

/** The part of an index that can be stored as JSON. */
export interface Triggers {
  /** Each key, with the groups that its word or pair of words is in. */
  words: [key: number, groups: number[]][];
  /** For each group, the watches that are looked at when one of its words is seen. */
  watches: Watch[][];
}

export interface TriggerIndex {
  /** By the low bits of a key, whether it is worth looking up. */
  filter: Uint8Array;
  groupsOfWord: Map<number, number[]>;
  stems: Map<number, { stem: string; group: number }[]>;
  /** Without these, only long words of plain English text need to be looked up as stems. */
  hasShortLatinStems: boolean;
  watches: Watch[][];
  known: Map<Lists, Map<string, { keys: Key[]; group?: number }>>;
}

export function createIndex({ words, watches }: Triggers = { words: [], watches: [] }): TriggerIndex {
  const filter = new Uint8Array(FILTER_MASK + 1);
  for (let at = 0; at < words.length; at++)
    filter[(words[at] as [number, number[]])[0] & FILTER_MASK] = IS_WORD;
  return {
    filter,
    groupsOfWord: new Map(words),
    stems: new Map(),
    hasShortLatinStems: false,
    watches,
    known: new Map(),
  };
}

/** `elements` are parts of a pattern, such as `{list}`, `(a|b)` or a word, and `before` those ahead of its `...`. */
export function watch(
  index: TriggerIndex,
  task: number,
  lists: Lists,
  elements: readonly string[],
  before: readonly string[] = [],
): void {
  const known = index.known.get(lists) ?? new Map<string, { keys: Key[]; group?: number }>();
  index.known.set(lists, known);
  const rarestFirst = (sources: readonly string[]): { keys: Key[]; group?: number }[] => {
    const entries = sources.map((element) => {
      const entry = known.get(element) ?? { keys: keysOf(element, lists) };
      known.set(element, entry);
      return entry;
    });
    return entries.length > 1 ? entries.sort((a, b) => rankOf(a.keys) - rankOf(b.keys)) : entries;
  };
  const groups = [
    ...rarestFirst(elements).slice(0, MOST_GROUPS),
    ...rarestFirst(before).slice(0, MOST_GROUPS),
  ].map((entry) => {
    entry.group ??= addGroup(index, entry.keys);
    return entry.group;
  });
  index.watches[groups[0] as number]?.push({ task, groups, spans: before.length > 0 });
}

function addGroup(index: TriggerIndex, keys: readonly Key[]): number {
  const { filter, groupsOfWord, stems, watches } = index;
  const group = watches.push([]) - 1;
  for (const { key, stem, isOfLongWord } of keys) {
    filter[key & FILTER_MASK] = (filter[key & FILTER_MASK] as number) | (stem ? IS_STEM : IS_WORD);
    if (stem && !isOfLongWord && stem.length < LONG_WORD && !/[^ -~]/.test(stem))
      index.hasShortLatinStems = true;
    const groups = groupsOfWord.get(key);
    if (stem) stems.set(key, [...(stems.get(key) ?? []), { stem, group }]);
    else if (!groups) groupsOfWord.set(key, [group]);
    else if (!groups.includes(group)) groups.push(group);
  }
  return group;
}
