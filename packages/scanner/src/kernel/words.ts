// Walks the roles of a text from word to word, and looks up each word, its stem and its pair with the one before.
import { IDEOGRAPH, SILENT, STOP } from "../reading/kinds.js";
import { report } from "./host.js";
import {
  KEY_LETTERS,
  keyOf,
  keyOfPair,
  LONE_CHARACTER,
  STEM,
  STEM_OF_LONG_WORD,
  STEM_OPENING,
} from "./keys.js";
import { GATHERED, LETTER_MASKS } from "./layout.js";
import { mayHold } from "./link.js";
import { above16, byteAt, codeAt, type int, intAt, lowestBit, setByte, type Text } from "./machine.js";
import { isWorthReporting, mayBeEncoded } from "./marks.js";
import { endsSentence } from "./sentences.js";
import {
  FIRST_LETTER,
  FOUND_ENCODED,
  FOUND_MARK,
  FOUND_RUN_TOGETHER,
  FOUND_SPACED,
  LONG_WORD,
  STEM_LETTERS,
} from "./signals.js";
import { beginText, endSentence, see } from "./watches.js";

const SPACED_LETTERS: int = 4;
const SHORTEST_RUN_TOGETHER: int = 15;

let index: int = 0;
let words: int = 0;
let previousKey: int = 0;
let singles: int = 0;
/** The end of the latest word that was read letter by letter. */
let gatheredUntil: int = 0;

export function begin(indexToUse: int, wordsSoFar: int): void {
  index = indexToUse;
  words = wordsSoFar;
  previousKey = 0;
  singles = 0;
  gatheredUntil = 0;
  beginText(words);
}

/** Returns the number of the last word. */
export function finish(length: int): int {
  endSentence(length, words);
  return words;
}

/** Reads what starts from `from` to `to`, rounded up to 32. All the text must be folded. */
export function walk(text: Text, roles: int, from: int, to: int): void {
  for (let chunk = from; chunk < to; chunk += 32) {
    const letters = above32(roles + chunk, FIRST_LETTER - 1);
    const continued = letters & ((letters << 1) | (byteAt(roles + chunk - 1) >> 7));
    for (let events = above32(roles + chunk, SILENT) & ~continued; events !== 0; events &= events - 1) {
      const at = chunk + lowestBit(events);
      const role = byteAt(roles + at);
      if (role >= FIRST_LETTER) {
        if (at >= gatheredUntil) readWord(text, roles, at);
      } else if (role === STOP) {
        if (endsSentence(text, at)) endSentence(at + 1, words);
        else if (isWorthReporting(text, at)) report(FOUND_MARK, at, 0);
      } else if (role === IDEOGRAPH) {
        singles = 0;
        lookUp(keyOf(codeAt(text, at), 0, 0, LONE_CHARACTER));
      } else if (isWorthReporting(text, at)) report(FOUND_MARK, at, 0);
    }
  }
}

function above32(address: int, limit: int): int {
  return above16(address, limit) | (above16(address + 16, limit) << 16);
}

function readWord(text: Text, roles: int, start: int): void {
  let letters = roles + start;
  let length = lowestBit(~above16(letters, FIRST_LETTER - 1));
  let end = start + length;
  if (length === 16 || byteAt(roles + end) === SILENT) {
    length = gather(roles, start);
    letters = GATHERED;
    end = gatheredUntil;
  }
  lookUp(keyOfLetters(letters, length, length));
  if (mayHold(index, keyOf(intAt(letters), 0, 0, STEM_OPENING))) lookUpStems(letters, length);
  singles = length === 1 ? singles + 1 : 0;
  if (singles === SPACED_LETTERS) report(FOUND_SPACED, end, 0);
  if (length < LONG_WORD) return;
  if (mayBeEncoded(text, start)) report(FOUND_ENCODED, start, 0);
  if (length >= SHORTEST_RUN_TOGETHER) report(FOUND_RUN_TOGETHER, start, end);
}

/** Copies the first letters of a word that is long or has silent characters, and returns how many it has. */
function gather(roles: int, start: int): int {
  let length: int = 0;
  for (let at = start; ; at++) {
    const role = byteAt(roles + at);
    if (role === SILENT) continue;
    if (role < FIRST_LETTER) break;
    if (length < KEY_LETTERS) setByte(GATHERED + length, role);
    length++;
    gatheredUntil = at + 1;
  }
  return length;
}

function keyOfLetters(letters: int, count: int, length: int): int {
  const masks = LETTER_MASKS + 16 * (count < KEY_LETTERS ? count : KEY_LETTERS);
  const first = intAt(letters) & intAt(masks);
  return keyOf(first, intAt(letters + 4) & intAt(masks + 4), intAt(letters + 8) & intAt(masks + 8), length);
}

function lookUp(key: int): void {
  const pair = keyOfPair(previousKey, key);
  previousKey = key;
  words++;
  if (mayHold(index, key)) see(index, key, words);
  if (mayHold(index, pair)) see(index, pair, words);
}

function lookUpStems(letters: int, length: int): void {
  for (let count = STEM_LETTERS; count <= length && count <= KEY_LETTERS; count++) {
    const key = keyOfLetters(letters, count, STEM);
    if (mayHold(index, key)) see(index, key, words);
    if (length >= LONG_WORD) see(index, keyOfLetters(letters, count, STEM_OF_LONG_WORD), words);
  }
}
