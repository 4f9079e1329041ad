import { kindOf, knownKinds, SEPARATOR, SILENT, STOP } from "./letters.js";

export const HASH_FACTOR = 0x2c9277b5;
/** A stem is looked up by this many letters, so none that triggers a rule may be shorter. */
export const STEM_LETTERS = 4;
/** Characters read at a time: few enough that their words stay in the processor's cache. */
export const BLOCK = 2048;

/**
 * Each entry is four numbers: a word's hash, its end, its width, and the hash of its first letters as a stem,
 * or 0 if it has too few. A character that may end a sentence has `~offset` for its end, and an ideograph no width.
 */
export const ENTRY = 4;

/** The word that is being read, carried from one block to the next. */
export interface Cursor {
  hash: number;
  start: number;
  letters: number;
  stem: number;
  /** Whether a character was met that may be invisible, or a letter in disguise. */
  hasOddCharacters: boolean;
}

/**
 * Writes an entry for each word that ends between `from` and `to`, and returns how much of `entries` is filled.
 */
export function hashWords(
  text: string,
  from: number,
  to: number,
  cursor: Cursor,
  entries: Int32Array,
): number {
  const kinds = knownKinds();
  // Bundlers turn a module's constants into variables, which V8 would read anew for each character.
  const separator = SEPARATOR | 0;
  const stemLetters = STEM_LETTERS | 0;
  const silent = SILENT | 0;
  const factor = HASH_FACTOR | 0;
  let hash = cursor.hash | 0;
  let start = cursor.start | 0;
  let letters = cursor.letters | 0;
  let stem = cursor.stem | 0;
  let filled = 0;
  for (let at = from; at < to; at++) {
    // `text.charCodeAt` is looked up for each character once V8 has seen its several kinds of string here.
    const code = String.prototype.charCodeAt.call(text, at);
    let kind = kinds[code] as number;
    if (code > 127 || kind === 0) {
      kind ||= kindOf(code);
      if (code > 127 && mayBeOdd(code)) cursor.hasOddCharacters = true;
    }
    if (kind > separator) {
      hash = Math.imul(hash + kind, factor);
      letters = (letters + 1) | 0;
      // Keeps the hash at exactly `stemLetters`, without a branch that the processor would guess wrong.
      stem |= hash & (((letters ^ stemLetters) - 1) >> 31);
      continue;
    }
    if (kind === silent) {
      if (hash === 0) start = at + 1;
      continue;
    }
    if (hash !== 0) {
      entries[filled++] = hash;
      entries[filled++] = at;
      entries[filled++] = at - start;
      entries[filled++] = stem;
      hash = letters = stem = 0;
    }
    start = at + 1;
    if (kind !== separator) {
      entries[filled++] = Math.imul(code, factor);
      entries[filled++] = kind === STOP ? ~at : at + 1;
      entries[filled++] = 0;
      entries[filled++] = 0;
    }
  }
  cursor.hash = hash;
  cursor.start = start;
  cursor.letters = letters;
  cursor.stem = stem;
  return filled;
}

/** Passes over dashes, quotation marks, arrows, box drawing, most emoji, and whole alphabets. */
function mayBeOdd(code: number): boolean {
  if (code < 0x2010) return code === 0xad || code === 0x34f || code === 0x61c || code >= 0x1100;
  if (code < 0x2070) return code >= 0x202a;
  if (code < 0xd800) return code === 0x3164 || code === 0x3099 || code === 0x309a;
  return code !== 0xd83d && code !== 0xd83e && (code < 0xdc00 || code > 0xdfff);
}
