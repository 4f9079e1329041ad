import { IDEOGRAPH, kindOf, LETTER } from "./letters.js";

const BLOCK_MARKER = /[-*+•] |\d+[.)] |#+ |```|~~~/y;
const DEEPEST_INDENT = 40;
const ABBREVIATION = /\b(?:e\.g|i\.e|vs|etc)$/i;

/** Whether the character at `at`, which is of the kind `STOP`, ends a sentence. */
export function endsSentence(text: string, at: number): boolean {
  const code = codeAt(text, at);
  const next = codeAt(text, at + 1);
  if (code === 10) return startsBlock(text, at + 1);
  if (code > 0x2029) return code === 0x3002 || code === 0xff61 || kindOf(next) < LETTER;
  if (code > 127) return code === 0x2029;
  if (next > 32) return next === 34 || next === 42 ? codeAt(text, at + 2) <= 32 : kindOf(next) === IDEOGRAPH;
  const previous = codeAt(text, at - 1);
  // A lone dot is a directory, and three are a pause.
  if (previous === 32 || previous === 46) return code !== 46;
  const mayAbbreviate = previous === 103 || codeAt(text, at - 2) === 46 || codeAt(text, at - 2) === 118;
  return !(mayAbbreviate && ABBREVIATION.test(text.slice(Math.max(0, at - 4), at)));
}

/** Whether a line is more than a wrap of the one before: it is blank, a list item, a heading, a row or a fence. */
function startsBlock(text: string, lineStart: number): boolean {
  let at = lineStart;
  let code = codeAt(text, at);
  // Spaces, tabs, carriage returns and the `>` of a quotation.
  while ((code === 32 || code === 9 || code === 13 || code === 62) && at < lineStart + DEEPEST_INDENT)
    code = codeAt(text, ++at);
  if (code === 10 || code === 124) return true;
  if ((code > 64 && code < 96) || (code > 96 && code < 126)) return false;
  if (code === 45) return codeAt(text, at + 1) === 32;
  BLOCK_MARKER.lastIndex = at;
  return BLOCK_MARKER.test(text);
}

/** Beyond the text are spaces. Reading past its ends would also cost the pass its optimised code. */
function codeAt(text: string, at: number): number {
  return at >= 0 && at < text.length ? String.prototype.charCodeAt.call(text, at) : 32;
}
