import type { RulePack } from "../types.js";

export type Lists = NonNullable<RulePack["lists"]>;

/** Splits at a separator that is outside all round brackets. */
export function splitOutside(source: string, separator: string): string[] {
  const pieces = source.split(separator);
  if (!source.includes("(")) return pieces;
  const parts: string[] = [];
  let depth = 0;
  for (let index = 0; index < pieces.length; index++) {
    const piece = pieces[index] as string;
    if (depth > 0) parts[parts.length - 1] += separator + piece;
    else parts.push(piece);
    for (let at = piece.indexOf("("); at >= 0; at = piece.indexOf("(", at + 1)) depth++;
    for (let at = piece.indexOf(")"); at >= 0; at = piece.indexOf(")", at + 1)) depth--;
  }
  return parts;
}

/** The entries of a word list. Each is a pattern, most often one word. */
export function entriesOf(list: string | readonly string[]): string[] {
  return (typeof list === "string" ? list : list.join(",")).split(",");
}

/** The patterns that `{list}` or `(a|b)` chooses from; undefined for any other element. */
export function choicesOf(element: string, lists: Lists): string[] | undefined {
  if (element[0] === "(") return splitOutside(element.slice(1, -1), "|");
  if (element[0] !== "{") return undefined;
  const name = element.slice(1, -1);
  const list = Object.hasOwn(lists, name) ? lists[name] : undefined;
  if (list === undefined) throw new SyntaxError(`there is no list named "${name}"`);
  return entriesOf(list);
}

/** Whether a pattern is more than plain words. */
export const HAS_SYNTAX: RegExp = /[{(~!^$<@":?]|\.\.\./;
