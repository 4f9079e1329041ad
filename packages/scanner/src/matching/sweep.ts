import { BLOCK, type Cursor, ENTRY, hashWords, STEM_LETTERS, stemHash } from "../reading/hash-words.js";
import { foldWord } from "../reading/letters.js";
import { endsSentence } from "../reading/sentences.js";
import type { Range } from "../types.js";
import { HASH_SHIFT, keyOfPair } from "./keys.js";
import { FILTER_MASK, IS_STEM, IS_WORD, LONG_WORD, type TriggerIndex, type Watch } from "./triggers.js";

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
const LONGEST_STEM = 200;

let entries: Int32Array | undefined;

interface Sweep extends Leads, Cursor {
  text: string;
  index: TriggerIndex;
  /** For each group, the offset at which the latest of its words ends. */
  seenAt: Int32Array;
  /** The groups seen in this sentence. */
  pending: number[];
  pendingCount: number;
  sentenceStart: number;
  previousStart: number;
  previousHash: number;
  singles: number;
}

/** The one pass over the whole text. It hashes each word, and allocates nothing for an ordinary one. */
export function sweep(text: string, index: TriggerIndex): Leads {
  const state: Sweep = {
    sentences: [],
    longWords: [],
    spacedLetters: [],
    hasOddCharacters: false,
    text,
    index,
    seenAt: new Int32Array(index.watches.length),
    pending: [],
    pendingCount: 0,
    sentenceStart: 0,
    previousStart: 0,
    previousHash: 0,
    singles: 0,
    hash: 0,
    start: 0,
    sign: 1,
  };
  entries ??= new Int32Array((BLOCK + 2) * ENTRY);
  for (let at = 0; at < text.length; at += BLOCK) {
    lookUp(state, entries, hashWords(text, at, Math.min(text.length, at + BLOCK), state, entries));
  }
  entries.set([state.hash, text.length, (text.length - state.start) * state.sign]);
  if (state.hash !== 0) lookUp(state, entries, ENTRY);
  endSentence(state, text.length);
  return state;
}

function lookUp(state: Sweep, words: Int32Array, filled: number): void {
  const { text } = state;
  const { filter, hasShortLatinStems } = state.index;
  const measureFrom = hasShortLatinStems ? STEM_LETTERS : LONG_WORD;
  let previousHash = state.previousHash | 0;
  let singles = state.singles | 0;
  for (let at = 0; at < filled; at += ENTRY) {
    const hash = words[at] as number;
    const end = words[at + 1] as number;
    if (end < 0) {
      if (endsSentence(text, ~end)) endSentence(state, ~end + 1);
      continue;
    }
    const key = hash >>> HASH_SHIFT;
    const pair = keyOfPair(previousHash, hash);
    if ((filter[key & FILTER_MASK] as number) & IS_WORD) seeWord(state, key, end);
    if ((filter[pair & FILTER_MASK] as number) & IS_WORD) seeWord(state, pair, end);
    const width = words[at + 2] as number;
    if (width >= measureFrom || width <= -STEM_LETTERS) measureWord(state, end - Math.abs(width), end);
    singles = width === 1 || width === -1 ? singles + 1 : 0;
    if (singles === SPACED_LETTERS) state.spacedLetters.push(end);
    previousHash = hash;
  }
  state.previousHash = previousHash;
  state.singles = singles;
}

function measureWord(state: Sweep, start: number, end: number): void {
  if (end - start >= LONG_WORD) state.longWords.push(start, end);
  const stem = stemHash(state.text, start, end) >>> HASH_SHIFT;
  if ((state.index.filter[stem & FILTER_MASK] as number) & IS_STEM) seeStem(state, stem, start, end);
}

function seeWord(state: Sweep, key: number, end: number): void {
  const groups = state.index.groupsOfWord.get(key);
  if (!groups) return;
  const { seenAt, sentenceStart } = state;
  for (let at = 0; at < groups.length; at++) {
    const group = groups[at] as number;
    if ((seenAt[group] as number) <= sentenceStart) state.pending[state.pendingCount++] = group;
    seenAt[group] = end;
  }
}

function seeStem(state: Sweep, key: number, start: number, end: number): void {
  const stems = state.index.stems.get(key);
  if (!stems) return;
  const word = foldWord(state.text, start, Math.min(end, start + LONGEST_STEM));
  for (const { stem, group } of stems) {
    if (!word.startsWith(stem)) continue;
    if ((state.seenAt[group] as number) <= state.sentenceStart) state.pending[state.pendingCount++] = group;
    state.seenAt[group] = end;
  }
}

function endSentence(state: Sweep, end: number): void {
  const { pending, pendingCount, seenAt, sentenceStart, previousStart } = state;
  state.sentenceStart = end;
  if (pendingCount === 0) return;
  state.previousStart = sentenceStart;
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
