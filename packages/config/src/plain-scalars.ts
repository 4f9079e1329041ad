/** Thrown for anything that the plain reader is not sure of. */
export class NotPlain extends Error {}

export function giveUp(): never {
  throw new NotPlain();
}

const WORDS: ReadonlyMap<string, unknown> = new Map([
  ...["~", "null", "Null", "NULL"].map((word) => [word, null] as const),
  ...["true", "True", "TRUE"].map((word) => [word, true] as const),
  ...["false", "False", "FALSE"].map((word) => [word, false] as const),
]);
const STARTS_WITH_SYNTAX = /^(?:[,[\]{}#&*!|>'"%@`]|[-?:](?: |$))/;
const DECIMAL = /^[-+]?(?:\d+\.?\d*|\.\d+)(?:[eE][-+]?\d+)?$/;
const OTHER_NUMBER = /^(?:0[ox]|[-+]?\.(?:inf|nan)$)/i;
const ESCAPE = /\\(?:x([0-9a-fA-F]{2})|u([0-9a-fA-F]{4})|U(000[0-9a-fA-F]{5})|\n *|.)| *\n[ \n]*/gs;
const MAX_KEY_LENGTH = 200;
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
  if (WORDS.has(text)) return WORDS.get(text);
  if (text.includes(": ") || text.endsWith(":")) giveUp();
  const first = text[0] ?? giveUp();
  if (first >= "a" && first <= "z") return text;
  if (DECIMAL.test(text)) return Number(text);
  return STARTS_WITH_SYNTAX.test(text) || OTHER_NUMBER.test(text) ? giveUp() : text;
}

/** Where a quoted value that is open at the start of `line` ends, or -1 if it goes on. */
export function closingQuote(line: string, quote: string): number {
  for (let at = line.indexOf(quote); at >= 0; at = line.indexOf(quote, at + 1)) {
    let backslashes = 0;
    while (quote === '"' && line[at - backslashes - 1] === "\\") backslashes++;
    if (quote === "'" && line[at + 1] === "'") at++;
    else if (backslashes % 2 === 0) return at;
  }
  return -1;
}

/** What stands between two quotes, with its line breaks folded and its escapes read. */
export function betweenQuotes(inner: string, quote: string): string {
  if (!inner.includes("\n") && !inner.includes(quote === "'" ? "'" : "\\")) return inner;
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

/** The lines below a `|` or a `>`, without their margin, as one text. */
export function blockText(lines: string[], header: string): string {
  while (lines.at(-1) === "") lines.pop();
  const text = lines.join("\n");
  // The breaks around a line that is indented further are kept.
  const folded = (found: string, line: string, breaks: string): string =>
    line[0] === " " ? found : line + (breaks.slice(1) || " ");
  const body = header[0] === ">" ? text.replace(/^(.+)(\n+)(?=[^ \n])/gm, folded) : text;
  return header.endsWith("-") ? body : `${body}\n`;
}

/** YAML's white space is narrower than `trim`'s. */
export function trimSpaces(text: string): string {
  let [start, end] = [0, text.length];
  while (text[start] === " ") start++;
  while (end > start && text[end - 1] === " ") end--;
  return text.slice(start, end);
}

/** The key of an entry. Gives up on one that the library would rename, merge or complain of. */
export function keyFor(mapping: object, key: unknown): string {
  const name = typeof key === "string" || Number.isSafeInteger(key) ? String(key) : giveUp();
  return name in mapping || name === "<<" || name.length > MAX_KEY_LENGTH ? giveUp() : name;
}
