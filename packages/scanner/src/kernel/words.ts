// Walks the roles of a text from word to word, and queues each word, stem and pair of words that the index may hold.
// Whether a word is there is as good as a coin's toss, so the queue is written without asking: a wrong guess by the
// processor would cost more than the word does.
import { IDEOGRAPH, SILENT, STOP } from "../reading/kinds.js";
import { fold } from "./fold.js";
import { report } from "./host.js";
import {
  ANY_LONG_WORD,
  KEY_LETTERS,
  keyOf,
  keyOfPair,
  LONE_CHARACTER,
  STEM,
  STEM_OF_LONG_WORD,
  STEM_OPENING,
} from "./keys.js";
import { BLOCK, GATHERED, LETTER_MASKS, QUEUE } from "./layout.js";
import { mayHold } from "./link.js";
import {
  above16,
  byteAt,
  codeAt,
  type int,
  intAt,
  lowestBit,
  setByte,
  setInt,
  smaller,
  type Text,
} from "./machine.js";
import { isWorthReporting, mayBeEncoded } from "./marks.js";
import { endsSentence } from "./sentences.js";
import {
  FIRST_LETTER,
  FOUND_ENCODED,
  FOUND_MARK,
  FOUND_SPACED,
  INNER_DOT,
  LONG_WORD,
  STEM_LETTERS,
  TAG_OPENING,
} from "./signals.js";
import { beginText, endSentence, follow } from "./watches.js";

const SPACED_LETTERS: int = 4;
const LOOK_AHEAD: int = 48;

// Carried from one block to the next.
/** Words get the even numbers, and the marks between them the odd ones. */
let lastWord: int = 0;
let lastKey: int = 0;
let lastSingles: int = 0;
/** The end of the latest word that was read letter by letter. */
let gatheredUntil: int = 0;

/**
 * Reads a text, with room for its roles at `roles`. Its words are numbered on from `wordsSoFar`, so that no
 * group has to be reset between texts. Returns the number of the last.
 */
export function sweep(text: Text, length: int, roles: int, index: int, wordsSoFar: int): int {
  const folded = length + LOOK_AHEAD;
  for (let at: int = 0; at < folded; at += BLOCK) fold(text, roles, at, smaller(at + BLOCK, folded));
  lastWord = wordsSoFar;
  lastKey = 0;
  lastSingles = 0;
  gatheredUntil = 0;
  beginText(wordsSoFar);
  for (let at: int = 0; at < length; at += BLOCK) walk(text, roles, index, at, smaller(at + BLOCK, length));
  endSentence(length, lastWord);
  return lastWord;
}

/** Reads what starts in a block, from `from` to `to` rounded up to 32. All the text must be folded. */
export function walk(text: Text, roles: int, index: int, from: int, to: int): void {
  let queue = QUEUE;
  let word = lastWord;
  let previousKey = lastKey;
  let singles = lastSingles;
  for (let chunk = from; chunk < to; chunk += 32) {
    for (let events = eventsOf(roles + chunk); events !== 0; events &= events - 1) {
      const at = chunk + lowestBit(events);
      const role = byteAt(roles + at);
      let key: int;
      if (role >= FIRST_LETTER) {
        if (at < gatheredUntil) continue;
        let letters = roles + at;
        let length = lowestBit(~above16(letters, FIRST_LETTER - 1));
        if (length === 16 || goesOn(letters + length)) {
          length = gather(roles, at);
          letters = GATHERED;
        }
        key = keyOfLetters(letters, length, length);
        if (mayHold(index, keyOf(intAt(letters), 0, 0, STEM_OPENING)) !== 0)
          queue = queueStems(queue, index, letters, length, word + 2);
        singles = (singles + 1) & ((length - 2) >> 31);
        if (singles === SPACED_LETTERS) report(FOUND_SPACED, at + 1, 0);
        if (length >= LONG_WORD) {
          const pair = keyOfPair(previousKey, ANY_LONG_WORD);
          queue = queued(queue, pair, word + 2, mayHold(index, pair));
          if (mayBeEncoded(text, at)) report(FOUND_ENCODED, at, 0);
        }
      } else if (role === IDEOGRAPH) {
        key = keyOf(codeAt(text, at), 0, 0, LONE_CHARACTER);
        singles = 0;
      } else {
        const isEnd = role === STOP && endsSentence(text, at);
        queue = isEnd ? queued(queue, ~(at + 1), word, 1) : queueMark(queue, text, at, word + 1);
        continue;
      }
      word += 2;
      const pair = keyOfPair(previousKey, key);
      queue = queued(queue, key, word, mayHold(index, key));
      queue = queued(queue, pair, word, mayHold(index, pair));
      previousKey = key;
    }
  }
  lastWord = word;
  lastKey = previousKey;
  lastSingles = singles;
  follow(index, queue);
}

/**
 * A bit for each of 32 roles that starts a run of letters, or is a stop, an ideograph or a mark.
 * @inline
 */
function eventsOf(roles: int): int {
  const letters = above16(roles, FIRST_LETTER - 1) | (above16(roles + 16, FIRST_LETTER - 1) << 16);
  const continued = letters & ((letters << 1) | (byteAt(roles - 1) >> 7));
  return (above16(roles, SILENT) | (above16(roles + 16, SILENT) << 16)) & ~continued;
}

/**
 * Whether a word may go on beyond a silent character. After a closing mark, it mostly doesn't.
 * @inline
 */
function goesOn(end: int): boolean {
  return byteAt(end) === SILENT && (byteAt(end + 1) === SILENT || byteAt(end + 1) >= FIRST_LETTER);
}

/**
 * Writes to the queue, and returns its new end: the same as before if `count` is 0.
 * @inline
 */
function queued(queue: int, value: int, word: int, count: int): int {
  setInt(queue, value);
  setInt(queue + 4, word);
  return queue + 8 * count;
}

function queueMark(queue: int, text: Text, at: int, number: int): int {
  if (isWorthReporting(text, at)) report(FOUND_MARK, at, 0);
  const code = codeAt(text, at);
  // Beyond ASCII, all marks are dots. 91 is `[`.
  const mark = code > 127 ? INNER_DOT : code === 91 ? TAG_OPENING : code;
  const hasKey = mark === INNER_DOT || mark === TAG_OPENING;
  return queued(queue, keyOf(mark, 0, 0, LONE_CHARACTER), number, hasKey ? 1 : 0);
}

function queueStems(from: int, index: int, letters: int, length: int, word: int): int {
  let queue = from;
  for (let count = STEM_LETTERS; count <= smaller(length, KEY_LETTERS); count++) {
    const stem = keyOfLetters(letters, count, STEM);
    queue = queued(queue, stem, word, mayHold(index, stem));
    const ofLongWord = keyOfLetters(letters, count, STEM_OF_LONG_WORD);
    if (length >= LONG_WORD) queue = queued(queue, ofLongWord, word, mayHold(index, ofLongWord));
  }
  return queue;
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

/** @inline */
function keyOfLetters(letters: int, count: int, length: int): int {
  const masks = LETTER_MASKS + 16 * smaller(count, KEY_LETTERS);
  const first = intAt(letters) & intAt(masks);
  return keyOf(first, intAt(letters + 4) & intAt(masks + 4), intAt(letters + 8) & intAt(masks + 8), length);
}
