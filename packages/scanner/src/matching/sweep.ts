import { foldWord, IDEOGRAPH, kindOf, knownKinds, LETTER, SILENT, STOP } from "../reading/letters.js";
import { endsSentence } from "../reading/sentences.js";
import type { Range } from "../types.js";
import {
  FILTER_MASK,
  HASH_FACTOR,
  HASH_SHIFT,
  hashPair,
  IS_STEM,
  IS_WORD,
  STEM_LETTERS,
  type TriggerIndex,
  type Watch,
} from "./triggers.js";

export interface SweepListener<T> {
  /** A sentence, or two, with the triggers of each of `values`. */
  candidates(values: T[], range: Range): void;
  /** A word long enough to be encoded text. */
  longWord(start: number, end: number): void;
  /** The fourth of a row of single letters. */
  spacedLetters(at: number): void;
}

const LONG_WORD = 11;
const SPACED_LETTERS = 4;

interface Sweep<T> {
  text: string;
  index: TriggerIndex<T>;
  listener: SweepListener<T>;
  /** For each group, the offset at which the latest of its words ends. */
  seenAt: Int32Array;
  /** The groups seen in this sentence. */
  pending: number[];
  sentenceStart: number;
  previousStart: number;
}

/** The one pass over the whole text. It hashes each word, and allocates nothing for an ordinary one. */
export function sweep<T>(text: string, index: TriggerIndex<T>, listener: SweepListener<T>): void {
  const seenAt = new Int32Array(index.watches.length);
  const state: Sweep<T> = { text, index, listener, seenAt, pending: [], sentenceStart: 0, previousStart: 0 };
  const kinds = knownKinds();
  const { filter } = index;
  const size = text.length;
  let hash = 0;
  let stemHash = 0;
  let length = 0;
  let start = 0;
  let singles = 0;
  let ideograph = 0;
  for (let at = 0; at <= size; at++) {
    const code = at < size ? text.charCodeAt(at) : 32;
    const kind = (kinds[code] as number) || kindOf(code);
    if (kind >= LETTER) {
      hash = Math.imul(hash + kind, HASH_FACTOR);
      if (++length === STEM_LETTERS) stemHash = hash;
      continue;
    }
    if (kind === SILENT) continue;
    if (length > 0) {
      const key = hash >>> HASH_SHIFT;
      if ((filter[key & FILTER_MASK] as number) & IS_WORD) seeWord(state, key, at);
      if (length >= STEM_LETTERS) {
        const stemKey = stemHash >>> HASH_SHIFT;
        if ((filter[stemKey & FILTER_MASK] as number) & IS_STEM) seeStem(state, stemKey, start, at);
        if (length >= LONG_WORD) listener.longWord(start, at);
      }
      singles = length === 1 ? singles + 1 : 0;
      if (singles === SPACED_LETTERS) listener.spacedLetters(at);
      hash = length = ideograph = 0;
    }
    start = at + 1;
    if (kind === STOP) {
      if (endsSentence(text, at)) endSentence(state, at + 1);
    } else if (kind === IDEOGRAPH) {
      const single = hashPair(0, code);
      const pair = hashPair(ideograph, code);
      if ((filter[single & FILTER_MASK] as number) & IS_WORD) seeWord(state, single, at + 1);
      if ((filter[pair & FILTER_MASK] as number) & IS_WORD) seeWord(state, pair, at + 1);
      ideograph = code;
    }
  }
  endSentence(state, size);
}

function seeWord<T>(state: Sweep<T>, key: number, end: number): void {
  const groups = state.index.groupsOfWord.get(key);
  if (!groups) return;
  for (let at = 0; at < groups.length; at++) seeGroup(state, groups[at] as number, end);
}

function seeStem<T>(state: Sweep<T>, key: number, start: number, end: number): void {
  const stems = state.index.stems.get(key);
  if (!stems) return;
  const word = foldWord(state.text, start, Math.min(end, start + 200));
  for (const { stem, group } of stems) if (word.startsWith(stem)) seeGroup(state, group, end);
}

function seeGroup<T>(state: Sweep<T>, group: number, end: number): void {
  if ((state.seenAt[group] as number) <= state.sentenceStart) state.pending.push(group);
  state.seenAt[group] = end;
}

function endSentence<T>(state: Sweep<T>, end: number): void {
  const { pending, seenAt, sentenceStart, previousStart } = state;
  state.sentenceStart = end;
  if (pending.length === 0) return;
  state.previousStart = sentenceStart;
  let values: T[] | undefined;
  let earliest = sentenceStart;
  while (pending.length > 0) {
    const watches = state.index.watches[pending.pop() as number] as Watch<T>[];
    for (let at = 0; at < watches.length; at++) {
      const { groups, spansSentences, value } = watches[at] as Watch<T>;
      const start = spansSentences ? previousStart : sentenceStart;
      let seen = 0;
      while (seen < groups.length && (seenAt[groups[seen] as number] as number) > start) seen++;
      if (seen < groups.length) continue;
      values ??= [];
      values.push(value);
      earliest = Math.min(earliest, start);
    }
  }
  if (values) state.listener.candidates(values, { start: earliest, end });
}
