import { INVISIBLE_PLANE, INVISIBLE_UNIT } from "../detectors/invisible.js";
import { COMPOSED_CHARACTER } from "../disguises/escapes.js";
import { COMPOSED, FIRST_LETTER, INVISIBLE, MARK, OPENS_INVISIBLE } from "../kernel/signals.js";
import { IDEOGRAPH, LETTER, SEPARATOR } from "../reading/kinds.js";
import { kindOf } from "../reading/letters.js";

const MARKS = "&%\\<[]_@$";
/** Their plain form starts with a dot. */
const DOTS = "\u2024\u2025\u2026";

/** What a UTF-16 unit is to the kernel. */
export function roleOf(code: number): number {
  const kind = kindOf(code);
  // A page of Chinese brings hundreds of new characters.
  if (kind === IDEOGRAPH && code >= 0x4e00) return kind;
  const char = String.fromCharCode(code);
  const role = kind >= LETTER ? roleOfLetter(kind) : kind;
  if (code < 128) return MARKS.includes(char) ? MARK : role;
  if (role === SEPARATOR && DOTS.includes(char)) return MARK;
  if (code === INVISIBLE_PLANE) return role | OPENS_INVISIBLE;
  return role | (INVISIBLE_UNIT.test(char) ? INVISIBLE : 0) | (COMPOSED_CHARACTER.test(char) ? COMPOSED : 0);
}

/** Letters of other alphabets share the values that folded Latin ones leave free. */
export function roleOfLetter(folded: number): number {
  return FIRST_LETTER + (folded < 128 ? folded : folded & 63);
}
