import { type Key, keysOf, rankOf } from "./keys.js";
import type { Lists } from "./syntax.js";

/** From this many letters on, a word may be encoded text. */
export const LONG_WORD = 11;
/** A watch checks this many groups at most, the rarest. */
const MOST_GROUPS = 4;

/** A task to try on a sentence that holds a word from each of some groups. */
export interface Watch {
  task: number;
  /** The rarest first: only a word of that one makes the pass look at the others. */
  groups: number[];
  /** Whether the words may also be in the sentence before. */
  spans: boolean;
}

/** What triggers one pack's tasks, as JSON. Groups and tasks are numbered within the pack. */
export interface Triggers {
  groupCount: number;
  /** For each word or pair of words: its key, how many groups it is in, how many of those are watched, and the groups, those first. */
  words: number[];
  stems: [key: number, group: number, stem: string, leastWidth: number][];
  watches: Watch[];
}

export interface TriggerCollector {
  triggers(): Triggers;
  /** `elements` are parts of a pattern, such as `{list}`, `(a|b)` or a word, and `before` those ahead of its `...`. */
  watch(task: number, elements: readonly string[], before?: readonly string[]): void;
}

export function collectTriggers(lists: Lists): TriggerCollector {
  const triggers: Triggers = { groupCount: 0, words: [], stems: [], watches: [] };
  const groupsOfKey = new Map<number, Set<number>>();
  const known = new Map<string, { keys: Key[]; group?: number }>();

  function rarestGroups(elements: readonly string[]): number[] {
    const entries = elements.map((element) => {
      const entry = known.get(element) ?? { keys: keysOf(element, lists) };
      known.set(element, entry);
      return entry;
    });
    const rarest = entries.sort((a, b) => rankOf(a.keys) - rankOf(b.keys)).slice(0, MOST_GROUPS);
    return rarest.map((entry) => {
      entry.group ??= addGroup(triggers, groupsOfKey, entry.keys);
      return entry.group;
    });
  }

  return {
    triggers() {
      const watched = new Set(triggers.watches.map(({ groups }) => groups[0]));
      const words = [...groupsOfKey].flatMap(([key, [...groups]]) => {
        const first = groups.filter((group) => watched.has(group));
        return [key, groups.length, first.length, ...first, ...groups.filter((group) => !watched.has(group))];
      });
      return { ...triggers, words };
    },
    watch(task, elements, before = []) {
      const groups = [...rarestGroups(elements), ...rarestGroups(before)];
      if (groups.length > 0) triggers.watches.push({ task, groups, spans: before.length > 0 });
    },
  };
}

function addGroup(triggers: Triggers, groupsOfKey: Map<number, Set<number>>, keys: readonly Key[]): number {
  const group = triggers.groupCount++;
  for (const { key, stem, isOfLongWord } of keys) {
    if (stem) triggers.stems.push([key, group, stem, isOfLongWord ? LONG_WORD : 0]);
    else groupsOfKey.set(key, (groupsOfKey.get(key) ?? new Set<number>()).add(group));
  }
  return group;
}
