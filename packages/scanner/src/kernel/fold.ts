// Turns a text into one byte for each character: its role.
import { SEPARATOR } from "../reading/kinds.js";
import { report, roleOf } from "./host.js";
import { ASCII_ROLES, ROLES } from "./layout.js";
import { codeAt, type int, intAt, lowestBit, setByte, setInt, type Text, translate16 } from "./machine.js";
import { COMPOSED, FOUND_INVISIBLE, FOUND_MARK, INVISIBLE, OPENS_INVISIBLE } from "./signals.js";

let invisibleUntil: int = 0;

/** Writes the roles of `from` to `to`, rounded up to 16, at `roles` and the character's offset. */
export function fold(text: Text, roles: int, from: int, to: int): void {
  if (from === 0) {
    invisibleUntil = -1;
    setByte(roles - 1, SEPARATOR);
  }
  for (let at = from; at < to; at += 16) {
    for (let wide = translate16(text, at, ASCII_ROLES, roles + at); wide !== 0; wide &= wide - 1) {
      const offset = at + lowestBit(wide);
      const known = ROLES + 4 * codeAt(text, offset);
      if (intAt(known) === 0) setInt(known, roleOf(codeAt(text, offset)));
      const role = intAt(known);
      setByte(roles + offset, role);
      if ((role & COMPOSED) !== 0) report(FOUND_MARK, offset, 0);
      if ((role & (INVISIBLE | OPENS_INVISIBLE)) === 0) continue;
      // One report is enough for a run.
      if (offset !== invisibleUntil) report(FOUND_INVISIBLE, offset, 0);
      if ((role & INVISIBLE) !== 0) invisibleUntil = offset + 1;
    }
  }
}
