// Adds a pack's triggers, as sweep/stored-triggers.ts wrote them, to an index.
import {
  ENTRY_AWAITED_END,
  ENTRY_END,
  ENTRY_GROUPS,
  ENTRY_KEY,
  ENTRY_NEXT,
  FILTER_BYTES,
  GROUP_SIZE,
  GROUP_WATCHES,
  INDEX_HEAD,
  STEP_GROUP,
  STEP_REACH,
  STEP_SIZE,
  WATCH_END,
  WATCH_NEXT,
  WATCH_SECOND,
  WATCH_SPAN,
  WATCH_STEPS,
  WATCH_TASK,
} from "./layout.js";
import { clear, codeAt, type int, intAt, setInt, type Text } from "./machine.js";

/** A number is written in base 32. Its last digit starts from `0`, and the others from `]`. */
export const LAST_DIGIT: int = 48;
export const INNER_DIGIT: int = 93;

let readAt: int = 0;

function readNumber(stored: Text): int {
  let value: int = 0;
  let code = codeAt(stored, readAt++);
  while (code >= INNER_DIGIT) {
    value = (value + code - INNER_DIGIT) << 5;
    code = codeAt(stored, readAt++);
  }
  return value + code - LAST_DIGIT;
}

/** Returns the first free address. */
export function openIndex(index: int): int {
  clear(index, index + INDEX_HEAD);
  return index + INDEX_HEAD;
}

/** Writes from `free` on, and returns the first address that is still free. */
export function link(stored: Text, index: int, free: int, firstTask: int): int {
  readAt = 0;
  let at = free + readNumber(stored) * GROUP_SIZE;
  clear(free, at);
  for (let left = readNumber(stored); left > 0; left--) at = linkEntry(stored, index, free, at);
  for (let left = readNumber(stored); left > 0; left--) at = linkWatch(stored, firstTask, free, at);
  return at;
}

function linkEntry(stored: Text, index: int, groups: int, entry: int): int {
  const key = readNumber(stored);
  const end = entry + ENTRY_GROUPS + 4 * readNumber(stored);
  setInt(entry + ENTRY_KEY, key);
  setInt(entry + ENTRY_END, end);
  setInt(entry + ENTRY_AWAITED_END, entry + ENTRY_GROUPS + 4 * readNumber(stored));
  for (let at = entry + ENTRY_GROUPS; at < end; at += 4) setInt(at, groups + readNumber(stored) * GROUP_SIZE);
  setInt(entry + ENTRY_NEXT, intAt(slotOf(index, key)));
  setInt(slotOf(index, key), entry);
  setInt(filterOf(index, key), intAt(filterOf(index, key)) | (1 << (key >> 7)));
  return end;
}

function linkWatch(stored: Text, firstTask: int, groups: int, watch: int): int {
  const awaited = groups + readNumber(stored) * GROUP_SIZE;
  setInt(watch + WATCH_NEXT, intAt(awaited + GROUP_WATCHES));
  setInt(awaited + GROUP_WATCHES, watch);
  setInt(watch + WATCH_SECOND, groups + readNumber(stored) * GROUP_SIZE);
  setInt(watch + WATCH_TASK, firstTask + readNumber(stored));
  setInt(watch + WATCH_SPAN, readNumber(stored));
  const end = watch + WATCH_STEPS + STEP_SIZE * readNumber(stored);
  setInt(watch + WATCH_END, end);
  for (let step = watch + WATCH_STEPS; step < end; step += STEP_SIZE) {
    setInt(step + STEP_GROUP, groups + readNumber(stored) * GROUP_SIZE);
    setInt(step + STEP_REACH, readNumber(stored));
  }
  return end;
}

// A key's high bits are the well mixed ones. A shift takes only the low five bits of its count.

/** @inline */
function filterOf(index: int, key: int): int {
  return index + 4 * (key >> 12);
}

/**
 * 0 if the index lacks the key, and 1 if it most likely has it.
 * @inline
 */
export function mayHold(index: int, key: int): int {
  return (intAt(filterOf(index, key)) >> (key >> 7)) & 1;
}

/** @inline */
export function slotOf(index: int, key: int): int {
  return index + FILTER_BYTES + 4 * (key >> 12);
}
