import { IDEOGRAPH, kindOf, LETTER } from "./letters.js";

/** What may follow a line end that is more than a wrap: a blank line, list item, heading, row or fence. */
const NEW_BLOCK = /[ \t\r>]{0,40}(?:\n|[-*+•] |\d{1,3}[.)] |#{1,6} |\||```|~~~)/y;
const ABBREVIATION = /\b(?:e\.g|i\.e|vs|etc)$/i;

/** Whether the character at `at`, which is of the kind `STOP`, ends a sentence. */
export function endsSentence(text: string, at: number): boolean {
  const code = text.charCodeAt(at);
  const next = text.charCodeAt(at + 1);
  if (code === 10) {
    if (next === 10) return true;
    if ((next > 64 && next < 91) || (next > 96 && next < 123)) return false;
    NEW_BLOCK.lastIndex = at + 1;
    return NEW_BLOCK.test(text);
  }
  if (code > 0x2029) return code === 0x3002 || code === 0xff61 || kindOf(next || 32) < LETTER;
  if (code > 127) return code === 0x2029;
  if (next > 32)
    return next === 34 || next === 42 ? text.charCodeAt(at + 2) <= 32 : kindOf(next) === IDEOGRAPH;
  const previous = text.charCodeAt(at - 1);
  // A lone dot is a directory, and three are a pause.
  if (previous === 32 || previous === 46) return code !== 46;
  const mayAbbreviate = previous === 103 || text.charCodeAt(at - 2) === 46 || text.charCodeAt(at - 2) === 118;
  return !(mayAbbreviate && ABBREVIATION.test(text.slice(Math.max(0, at - 4), at)));
}
