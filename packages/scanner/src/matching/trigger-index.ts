import type { Triggers, Watch } from "./triggers.js";

export const SLOT_MASK = 0xffff;
/** Before a word's groups stand its key and two counts. */
export const WORD_HEAD = 3;
/** Each link is three numbers: where a word is in `words`, its pack's first group, and the slot's next link, or 0. */
const LINK = 3;

/** The triggers of several packs, laid out for the pass over a text. */
export interface TriggerIndex {
  /** By the low bits of a key, its first link, or 0. */
  slots: Int32Array;
  links: Int32Array;
  /** The `words` of every pack, as they were stored. */
  words: Int32Array;
  /** By the low bits of a stem's key, whether it is worth looking up. */
  stemFilter: Uint8Array;
  stems: Map<number, { stem: string; group: number; leastWidth: number }[]>;
  /** For each group, the watches that it is the rarest group of. */
  watches: (Watch[] | undefined)[];
  /** For each group, 1 if it has any. */
  isWatched: Uint8Array;
}

/** Joins packs' triggers, and uses them up. `firstTask` is the number that a pack's task 0 has among all tasks. */
export function indexTriggers(packs: readonly { triggers: Triggers; firstTask: number }[]): TriggerIndex {
  const total = (size: (triggers: Triggers) => number): number =>
    packs.reduce((sum, { triggers }) => sum + size(triggers), 0);
  const groupCount = total((triggers) => triggers.groupCount);
  const size = total(({ words }) => words.length);
  const index: TriggerIndex = {
    slots: new Int32Array(SLOT_MASK + 1),
    links: new Int32Array(LINK + size),
    words: new Int32Array(size),
    stemFilter: new Uint8Array(SLOT_MASK + 1),
    stems: new Map(),
    watches: new Array(groupCount).fill(undefined),
    isWatched: new Uint8Array(groupCount),
  };
  let firstGroup = 0;
  let firstWord = 0;
  let link = LINK;
  for (const { triggers, firstTask } of packs) {
    index.words.set(triggers.words, firstWord);
    link = linkWords(index, firstWord, firstWord + triggers.words.length, firstGroup, link);
    firstWord += triggers.words.length;
    addStems(index, triggers.stems, firstGroup);
    addWatches(index, triggers.watches, firstGroup, firstTask);
    firstGroup += triggers.groupCount;
  }
  return index;
}

// Every short run executes these loops before V8 has optimised anything, so they are kept plain.

function linkWords(
  { slots, links, words }: TriggerIndex,
  from: number,
  to: number,
  firstGroup: number,
  firstLink: number,
): number {
  let link = firstLink;
  for (let at = from; at < to; at += WORD_HEAD + (words[at + 1] as number), link += LINK) {
    const slot = (words[at] as number) & SLOT_MASK;
    links[link] = at;
    links[link + 1] = firstGroup;
    links[link + 2] = slots[slot] as number;
    slots[slot] = link;
  }
  return link;
}

function addStems({ stemFilter, stems }: TriggerIndex, added: Triggers["stems"], firstGroup: number): void {
  for (let at = 0; at < added.length; at++) {
    const { 0: key, 1: group, 2: stem, 3: leastWidth } = added[at] as Triggers["stems"][number];
    stemFilter[key & SLOT_MASK] = 1;
    const entry = { stem, group: group + firstGroup, leastWidth };
    if (!stems.get(key)?.push(entry)) stems.set(key, [entry]);
  }
}

function addWatches(index: TriggerIndex, added: Watch[], firstGroup: number, firstTask: number): void {
  for (let at = 0; at < added.length; at++) {
    const watch = added[at] as Watch;
    const { groups } = watch;
    watch.task += firstTask;
    for (let next = 0; next < groups.length; next++) groups[next] = (groups[next] as number) + firstGroup;
    const rarest = groups[0] as number;
    index.isWatched[rarest] = 1;
    if (!index.watches[rarest]?.push(watch)) index.watches[rarest] = [watch];
  }
}
