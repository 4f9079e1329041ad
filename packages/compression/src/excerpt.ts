import { type CountTokens, clip, formatCount, headChars, tailChars } from "@briefkit/text";
import { defuse, MENTIONS } from "./markers.js";

const HEAD_SHARE = 0.6;
const CUT_CLOSING = " characters cut…]";
// Anything that `oneLine` may have to change or to count with care. Most lines have none.
const NEEDS_CARE = /[^ -~]| {2}|^ | $|\[[CS]|\| m/;
export const UNEVEN_SPACE: RegExp = /[\s\x85]{2,}|[^\S ]|\x85/g;

/** The start of a text on one line, safe to quote among our own lines. */
export function oneLine(text: string, maxChars: number): string {
  const isShort = text.length <= maxChars;
  if (!NEEDS_CARE.test(isShort ? text : text.slice(0, maxChars + 1))) {
    return isShort ? text : `${text.slice(0, maxChars - 1)}…`;
  }
  const flat = headChars(text.trimStart(), maxChars * 2)
    .replace(UNEVEN_SPACE, " ")
    .trimEnd();
  return clip(defuse(flat).replaceAll(MENTIONS, " mentions: "), maxChars);
}

/** Keeps the head and tail within `maxTokens`, and says how much went. The marker alone may be over. */
export function cutMiddle(text: string, tokens: number, maxTokens: number, count: CountTokens): string {
  if (tokens <= maxTokens) return text;
  let chars = Math.floor((text.length * maxTokens) / tokens);
  for (;;) {
    const head = atWordEnd(headChars(text, Math.floor(chars * HEAD_SHARE)));
    const tail = atWordStart(tailChars(text.slice(head.length), Math.floor(chars * (1 - HEAD_SHARE))));
    const left = formatCount(text.length - head.length - tail.length);
    const cut = `${head}\n[…${left}${CUT_CLOSING}\n${tail}`;
    const size = count(cut);
    if (size <= maxTokens || chars <= 0) return cut;
    chars = Math.floor(chars * Math.min(0.95, maxTokens / size));
  }
}

/** Where the marker that `cutMiddle` left ends; else the text's length. */
export function cutEndsAt(text: string): number {
  const at = text.indexOf(CUT_CLOSING);
  return at < 0 ? text.length : at + CUT_CLOSING.length;
}

// Half a path or an id reads like a whole one, so a cut backs off to a space that is near.
const WORD_REACH = 60;

function atWordEnd(head: string): string {
  const space = Math.max(head.lastIndexOf(" "), head.lastIndexOf("\n"));
  return space > 0 && head.length - space < WORD_REACH ? head.slice(0, space) : head;
}

function atWordStart(tail: string): string {
  const space = tail.slice(0, WORD_REACH).search(/[ \n]/);
  return tail.slice(space + 1);
}
