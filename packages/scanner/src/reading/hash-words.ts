import { kindOf, knownKinds, LETTER, SEPARATOR, SILENT, STOP } from "./letters.js";

export const HASH_FACTOR = 0x2c9277b5;
/** A stem is looked up by this many letters, so none that triggers a rule may be shorter. */
export const STEM_LETTERS = 4;
/** Characters read at a time: few enough that their words stay in the processor's cache. */
export const BLOCK = 2048;

/**
 * Each entry is three numbers: a word's hash, its end, and its width, which is negative if it has a letter
 * beyond ASCII. A character that may end a sentence has `~offset` for its end, and an ideograph no width.
 */
export const ENTRY = 3;

/** The word that is being read, carried from one block to the next. */
export interface Cursor {
  hash: number;
  start: number;
  /** -1 once it has a letter beyond ASCII, else 1. */
  sign: number;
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
  const factor = HASH_FACTOR | 0;
  let hash = cursor.hash | 0;
  let start = cursor.start | 0;
  let sign = cursor.sign | 0;
  let filled = 0;
  for (let at = from; at < to; at++) {
    // `text.charCodeAt` is looked up for each character once V8 has seen its several kinds of string here.
    const code = String.prototype.charCodeAt.call(text, at);
    let kind = kinds[code] as number;
    if (kind > separator && code < 128) {
      hash = Math.imul(hash + kind, factor);
      continue;
    }
    if (kind !== separator || code > 127) {
      kind ||= kindOf(code);
      if (code > 127 && mayBeOdd(code)) cursor.hasOddCharacters = true;
      if (kind === SILENT) {
        if (hash === 0) start = at + 1;
        continue;
      }
      if (kind > separator) {
        if (code > 127) sign = -1;
        hash = Math.imul(hash + kind, factor);
        continue;
      }
    }
    if (hash !== 0) {
      entries[filled++] = hash;
      entries[filled++] = at;
      entries[filled++] = Math.imul(at - start, sign);
      hash = 0;
      sign = 1;
    }
    start = at + 1;
    if (kind !== separator) {
      entries[filled++] = Math.imul(code, factor);
      entries[filled++] = kind === STOP ? ~at : at + 1;
      entries[filled++] = 0;
    }
  }
  cursor.hash = hash;
  cursor.start = start;
  cursor.sign = sign;
  return filled;
}

/** Passes over dashes, quotation marks, arrows, box drawing, most emoji, and whole alphabets. */
function mayBeOdd(code: number): boolean {
  if (code < 0x2010) return code === 0xad || code === 0x34f || code === 0x61c || code >= 0x1100;
  if (code < 0x2070) return code >= 0x202a;
  if (code < 0xd800) return code === 0x3164 || code === 0x3099 || code === 0x309a;
  return code !== 0xd83d && code !== 0xd83e && (code < 0xdc00 || code > 0xdfff);
}

/** The hash of the first letters of the word at `start`, by which stems are looked up. */
export function stemHash(text: string, start: number, end: number): number {
  const kinds = knownKinds();
  let hash = 0;
  for (let at = start, letters = 0; at < end && letters < STEM_LETTERS; at++) {
    const kind = kinds[String.prototype.charCodeAt.call(text, at)] as number;
    if (kind < LETTER) continue;
    hash = Math.imul(hash + kind, HASH_FACTOR);
    letters++;
  }
  return hash;
}
