/** Thrown for anything that the plain reader is not sure of. */
export class NotPlain extends Error {}

export function giveUp(): never {
  throw new NotPlain();
}

const STARTS_WITH_SYNTAX = /^(?:[,[\]{}#&*!|>'"%@`]|[-?:](?: |$))/;
const DECIMAL = /^[-+]?(?:\d+\.?\d*|\.\d+)(?:[eE][-+]?\d+)?$/;
const OTHER_NUMBER = /^(?:0[ox]|[-+]?\.(?:inf|nan)$)/i;
const ESCAPE = /\\(?:x([0-9a-fA-F]{2})|u([0-9a-fA-F]{4})|U(000[0-9a-fA-F]{5})|\n *|.)| *\n[ \n]*/gs;
const ESCAPED: Readonly<Record<string, string>> = {
  n: "\n",
  t: "\t",
  r: "\r",
  '"': '"',
  "\\": "\\",
  " ": " ",
  "/": "/",
  _: "\xa0",
};

/** An unquoted value, typed as YAML 1.2 does. */
export function unquoted(text: string): unknown {
  if (STARTS_WITH_SYNTAX.test(text) || /:(?: |$)/.test(text) || OTHER_NUMBER.test(text)) giveUp();
  if (/^(?:~|null|Null|NULL)$/.test(text)) return null;
  if (/^(?:true|True|TRUE)$/.test(text)) return true;
  if (/^(?:false|False|FALSE)$/.test(text)) return false;
  return DECIMAL.test(text) ? Number(text) : text;
}

/** Where a quoted value that is open at the start of `line` ends, or -1 if it goes on. */
export function closingQuote(line: string, quote: string): number {
  for (let at = 0; at < line.length; at++) {
    if (quote === '"' ? line[at] === "\\" : line.startsWith("''", at)) at++;
    else if (line[at] === quote) return at;
  }
  return -1;
}

/** What stands between two quotes, with its line breaks folded and its escapes read. */
export function betweenQuotes(inner: string, quote: string): string {
  if (quote === "'") return inner.replace(/ *\n[ \n]*/g, fold).replaceAll("''", "'");
  if (/\\\n *\n/.test(inner)) giveUp();
  return inner.replace(ESCAPE, (found, x?: string, u?: string, wide?: string) => {
    if (found[0] !== "\\") return fold(found);
    const hex = x ?? u ?? wide;
    if (hex) return String.fromCodePoint(Number.parseInt(hex, 16));
    return found[1] === "\n" ? "" : (ESCAPED[found.slice(1)] ?? giveUp());
  });
}

function fold(gap: string): string {
  return gap.replaceAll(" ", "").slice(1) || " ";
}

/** `[]`, `{}`, or a list on one line whose items hold no comma or bracket. */
export function flowCollection(text: string): unknown {
  if (text === "{}") return {};
  const inner = /^\[([^[\]{}#]*)\]$/.exec(text)?.[1] ?? giveUp();
  if (trimSpaces(inner) === "") return [];
  return inner.split(",").map((item) => {
    const value = trimSpaces(item) || giveUp();
    const [, single, double] = /^'([^']*)'$|^"([^"\\]*)"$/.exec(value) ?? [];
    return single ?? double ?? unquoted(value);
  });
}

/** YAML's white space is narrower than `trim`'s. */
export function trimSpaces(text: string): string {
  let [start, end] = [0, text.length];
  while (text[start] === " ") start++;
  while (end > start && text[end - 1] === " ") end--;
  return text.slice(start, end);
}
