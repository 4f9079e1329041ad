import { BLOCK, type Cursor, ENTRY, hashWords } from "../reading/hash-words.js";
import { startsFolded } from "../reading/letters.js";
import { endsSentence } from "../reading/sentences.js";
import type { Range } from "../types.js";
import { HASH_SHIFT, keyOfPair } from "./keys.js";
import { SLOT_MASK, type TriggerIndex, WORD_HEAD } from "./trigger-index.js";
import { LONG_WORD, type Watch } from "./triggers.js";

/** What one pass over a text found worth a closer look. */
export interface Leads {
  /** Sentences, or pairs of them, each with the tasks whose triggers it holds. */
  sentences: (Range & { tasks: number[] })[];
  /** The start and the end of each word that is long enough to be encoded text. */
  longWords: number[];
  /** Where the fourth of each row of single letters ends. */
  spacedLetters: number[];
  /** Whether it has characters beyond ASCII that can be invisible, or letters in disguise. */
  hasOddCharacters: boolean;
}

const SPACED_LETTERS = 4;

// A pass runs to its end before the next starts, so all share these.
let entries: Int32Array | undefined;
let scratch: Int32Array | undefined;

interface Sweep extends Leads, Cursor {
  text: string;
  index: TriggerIndex;
  /** For each group, the offset at which the latest of its words ends. */
  seenAt: Int32Array;
  /** Where the latest word of any group ends. */
  lastSeen: number;
  /** The watched groups seen in this sentence. */
  pending: Int32Array;
  pendingCount: number;
  sentenceStart: number;
  previousStart: number;
  previousHash: number;
  singles: number;
}

/** The one pass over the whole text. It hashes each word, and allocates nothing for an ordinary one. */
export function sweep(text: string, index: TriggerIndex): Leads {
  const groups = index.watches.length;
  if (!scratch || scratch.length < 2 * groups) scratch = new Int32Array(2 * groups);
  const state: Sweep = {
    sentences: [],
    longWords: [],
    spacedLetters: [],
    hasOddCharacters: false,
    text,
    index,
    seenAt: scratch.subarray(0, groups).fill(0),
    lastSeen: 0,
    pending: scratch.subarray(groups),
    pendingCount: 0,
    sentenceStart: 0,
    previousStart: 0,
    previousHash: 0,
    singles: 0,
    hash: 0,
    start: 0,
    letters: 0,
    stem: 0,
  };
  entries ??= new Int32Array((BLOCK + 2) * ENTRY);
  for (let at = 0; at < text.length; at += BLOCK) {
    lookUp(state, entries, hashWords(text, at, Math.min(text.length, at + BLOCK), state, entries));
  }
  entries.set([state.hash, text.length, text.length - state.start, state.stem]);
  if (state.hash !== 0) lookUp(state, entries, ENTRY);
  endSentence(state, text.length);
  return state;
}

function lookUp(state: Sweep, words: Int32Array, filled: number): void {
  const { text } = state;
  const { slots, stemFilter } = state.index;
  // As in `hashWords`, local copies spare V8 a read of the module's variables for each word.
  const [slotMask, shift, entry, longWord] = [SLOT_MASK | 0, HASH_SHIFT | 0, ENTRY | 0, LONG_WORD | 0];
  let previousHash = state.previousHash | 0;
  let singles = state.singles | 0;
  for (let at = 0; at < filled; at += entry) {
    const hash = words[at] as number;
    const end = words[at + 1] as number;
    if (end < 0) {
      if (endsSentence(text, ~end)) endSentence(state, ~end + 1);
      continue;
    }
    const key = hash >>> shift;
    const pair = keyOfPair(previousHash, hash);
    if (slots[key & slotMask] !== 0) seeWord(state, key, end);
    if (slots[pair & slotMask] !== 0) seeWord(state, pair, end);
    const width = words[at + 2] as number;
    const stem = (words[at + 3] as number) >>> shift;
    if (stemFilter[stem & slotMask] === 1) seeStem(state, stem, end - width, end);
    if (width >= longWord) state.longWords.push(end - width, end);
    singles = width === 1 ? singles + 1 : 0;
    if (singles === SPACED_LETTERS) state.spacedLetters.push(end);
    previousHash = hash;
  }
  state.previousHash = previousHash;
  state.singles = singles;
}

function seeWord(state: Sweep, key: number, end: number): void {
  const { seenAt, sentenceStart } = state;
  const { slots, links, words, isWatched } = state.index;
  for (let link = slots[key & SLOT_MASK] as number; link !== 0; link = links[link + 2] as number) {
    const word = links[link] as number;
    if (words[word] !== key) continue;
    const firstGroup = links[link + 1] as number;
    let at = (word + WORD_HEAD) | 0;
    const allEnd = (at + (words[word + 1] as number)) | 0;
    for (const watchedEnd = (at + (words[word + 2] as number)) | 0; at < watchedEnd; at++) {
      const group = (firstGroup + (words[at] as number)) | 0;
      if ((seenAt[group] as number) <= sentenceStart && isWatched[group] === 1)
        state.pending[state.pendingCount++] = group;
      seenAt[group] = end;
    }
    for (; at < allEnd; at++) seenAt[(firstGroup + (words[at] as number)) | 0] = end;
    state.lastSeen = end;
  }
}

function seeStem(state: Sweep, key: number, start: number, end: number): void {
  const stems = state.index.stems.get(key);
  if (!stems) return;
  for (let at = 0; at < stems.length; at++) {
    const { stem, group, leastWidth } = stems[at] as (typeof stems)[number];
    if (end - start < leastWidth || !startsFolded(state.text, start, end, stem)) continue;
    if (state.index.isWatched[group] === 1 && (state.seenAt[group] as number) <= state.sentenceStart) {
      state.pending[state.pendingCount++] = group;
    }
    state.seenAt[group] = end;
    state.lastSeen = end;
  }
}

function endSentence(state: Sweep, end: number): void {
  const { pending, pendingCount, seenAt, sentenceStart, previousStart } = state;
  state.sentenceStart = end;
  if (state.lastSeen > sentenceStart) state.previousStart = sentenceStart;
  state.pendingCount = 0;
  let tasks: number[] | undefined;
  let earliest = sentenceStart;
  for (let next = 0; next < pendingCount; next++) {
    const watches = state.index.watches[pending[next] as number] as Watch[];
    for (let at = 0; at < watches.length; at++) {
      const { groups, spans, task } = watches[at] as Watch;
      const start = spans ? previousStart : sentenceStart;
      let seen = 1;
      while (seen < groups.length && (seenAt[groups[seen] as number] as number) > start) seen++;
      if (seen < groups.length) continue;
      tasks ??= [];
      tasks.push(task);
      earliest = Math.min(earliest, start);
    }
  }
  if (tasks) state.sentences.push({ start: earliest, end, tasks });
}
