import { lineAt } from "./chars.js";

export interface Frontmatter {
  /** Top-level keys in lower case. Absent when the text has no frontmatter. */
  fields?: ReadonlyMap<string, string | string[]>;
  /** The rest, without blank lines on top or white space at the end. */
  body: string;
  /** The line on which `body` starts. */
  firstLine: number;
}

const OPENING = /^\s*---[ \t]*\r?\n/;
const CLOSING = /^(?:---|\.\.\.)[ \t]*\r?$/m;
// A key is one word in any script, or anything in quotes.
const KEY = /^(?:([\w$\x80-\uffff][\w.\x80-\uffff-]*)|"([^"]+)"|'([^']+)')[ \t]*:(.*)$/s;
// What YAML writers put in double quotes. Any other backslash is left, as in a Windows path.
const ESCAPE = /\\(?:["\\n]|u[\da-fA-F]{4}|x[\da-fA-F]{2})/g;
const BLOCK_SCALAR = /^[|>][+-]?\d?$/;

/** Splits off frontmatter, read by line because real files are often not YAML (`globs: *.ts,*.tsx`). */
export function splitFrontmatter(text: string): Frontmatter {
  const start = OPENING.exec(text)?.[0].length;
  const closing = start === undefined ? null : CLOSING.exec(text.slice(start));
  if (start === undefined || !closing) return trimBlankLines(text);
  const block = text.slice(start, start + closing.index);
  const fields = readFields(block);
  // Prose between two horizontal rules is content.
  if (!fields) return trimBlankLines(text);
  return { fields, ...trimBlankLines(text, start + closing.index + closing[0].length) };
}

/** Drops blank lines on top and white space at the end, and says on which line the rest starts. */
export function trimBlankLines(text: string, from = 0): { body: string; firstLine: number } {
  const firstVisible = text.length - text.slice(from).trimStart().length;
  const start = Math.max(from, text.lastIndexOf("\n", firstVisible) + 1);
  return { body: text.slice(start).trimEnd(), firstLine: lineAt(text, start) };
}

function readFields(block: string): Map<string, string | string[]> | undefined {
  const entries: { key: string; inline: string; below: string[] }[] = [];
  let margin: string | undefined;
  for (const indented of block.split("\n")) {
    const trimmed = indented.trim();
    if (trimmed === "" || (entries.length === 0 ? trimmed : indented).startsWith("#")) continue;
    // YAML lets the whole mapping be indented.
    margin ??= indented.slice(0, indented.indexOf(trimmed));
    const line = indented.startsWith(margin) ? indented.slice(margin.length) : indented;
    const head = KEY.exec(line);
    const key = head?.[1] ?? head?.[2] ?? head?.[3];
    const current = entries.at(-1);
    if (key) entries.push({ key: key.toLowerCase(), inline: head?.[4]?.trim() ?? "", below: [] });
    else if (current) current.below.push(trimmed);
    else return undefined;
  }
  if (entries.length === 0 && block.trim() !== "") return undefined;
  return new Map(entries.map(({ key, inline, below }) => [key, readValue(inline, below)]));
}

function readValue(inline: string, below: string[]): string | string[] {
  if (BLOCK_SCALAR.test(inline)) return below.join(inline[0] === "|" ? "\n" : " ");
  const lines = below.filter((line) => !line.startsWith("#"));
  if (inline === "" && lines[0]?.startsWith("-")) {
    return lines.filter((line) => line.startsWith("-")).map((line) => unquote(line.slice(1).trim()));
  }
  const value = [inline, ...lines].join(" ").trim();
  return value.startsWith("[") && value.endsWith("]") ? splitList(value.slice(1, -1)) : unquote(value);
}

/** Splits at commas that are outside quotes and braces, and unquotes each item. */
export function splitList(text: string): string[] {
  const items: string[] = [];
  let start = 0;
  let depth = 0;
  for (let at = 0; at < text.length; at++) {
    const char = text[at];
    if (char === '"' || char === "'") at = (text.indexOf(char, at + 1) + 1 || text.length) - 1;
    else if (char === "{") depth++;
    else if (char === "}") depth = Math.max(0, depth - 1);
    else if (char === "," && depth === 0) {
      items.push(text.slice(start, at));
      start = at + 1;
    }
  }
  return [...items, text.slice(start)].map((item) => unquote(item.trim())).filter(Boolean);
}

function unquote(value: string): string {
  const quote = value[0];
  if (quote !== '"' && quote !== "'") return value;
  const close = closingQuote(value, quote);
  const rest = value.slice(close + 1).trim();
  if (close < 0 || (rest !== "" && !rest.startsWith("#"))) return value;
  const inner = value.slice(1, close);
  return quote === "'" ? inner.replaceAll("''", "'") : inner.replace(ESCAPE, unescaped);
}

function closingQuote(value: string, quote: string): number {
  for (let at = value.indexOf(quote, 1); at >= 0; at = value.indexOf(quote, at + 1)) {
    let backslashes = 0;
    while (quote === '"' && value[at - backslashes - 1] === "\\") backslashes++;
    if (quote === "'" && value[at + 1] === "'") at++;
    else if (backslashes % 2 === 0) return at;
  }
  return -1;
}

function unescaped(sequence: string): string {
  if (sequence.length > 2) return String.fromCharCode(Number.parseInt(sequence.slice(2), 16));
  return sequence === "\\n" ? "\n" : sequence.slice(1);
}
