import {
  betweenQuotes,
  closingQuote,
  flowCollection,
  giveUp,
  NotPlain,
  trimSpaces,
  unquoted,
} from "./plain-scalars.js";

/*
 * Loading the `yaml` library would take more of a build's time than everything else in it. This reads what
 * settings files are made of, as people and PyYAML write them. It reports no error: at any doubt it gives up.
 */

interface Cursor {
  lines: string[];
  at: number;
}

// biome-ignore lint/suspicious/noControlCharactersInRegex: finding them is the point
const UNUSUAL = /[\0-\x09\x0b-\x1f\x7f-\x9f\u2028\u2029\ufeff]/;
// Folding lines takes quadratic time in a run of spaces.
const MAX_SPACES = 200;
const KEY = /^(?:'([^']*)'|"([^"\\]*)"|([^-'"#[{ ](?:[^#]*?[^ #])??)):(?: +|$)/;
const DASH = /^-(?: +|$)/;
const MAX_KEY_LENGTH = 200;
const MAX_DEPTH = 50;

/** The same data as `yaml` would give, or nothing. */
export function readPlainYaml(text: string): { data: unknown } | undefined {
  if (UNUSUAL.test(text) || text.includes(" ".repeat(MAX_SPACES))) return undefined;
  const cursor = { lines: text.split("\n"), at: 0 };
  try {
    if (nextIndent(cursor) === 0 && cursor.lines[cursor.at] === "---") cursor.at++;
    const indent = nextIndent(cursor);
    const data = indent < 0 ? null : readMapping(cursor, indent, 0);
    return nextIndent(cursor) < 0 ? { data } : undefined;
  } catch (error) {
    if (error instanceof NotPlain) return undefined;
    throw error;
  }
}

/** Moves past blank lines and comments. Gives the next line's indentation, or -1 at the end. */
function nextIndent(cursor: Cursor): number {
  for (; cursor.at < cursor.lines.length; cursor.at++) {
    const line = cursor.lines[cursor.at] as string;
    const indent = indentOf(line);
    if (indent < line.length && line[indent] !== "#") return indent;
  }
  return -1;
}

function indentOf(line: string): number {
  let indent = 0;
  while (line[indent] === " ") indent++;
  return indent;
}

function rest(cursor: Cursor, from: number): string {
  return cursor.lines[cursor.at]?.slice(from) ?? "";
}

function readMapping(cursor: Cursor, indent: number, depth: number): Record<string, unknown> {
  const mapping: Record<string, unknown> = {};
  if (depth > MAX_DEPTH) giveUp();
  while (nextIndent(cursor) === indent) {
    const [head, single, double, bare] = KEY.exec(rest(cursor, indent)) ?? giveUp();
    const key = single ?? double ?? bare ?? "";
    const isOrdinary = bare === undefined || (unquoted(bare) === bare && !bare.startsWith("..."));
    if (!isOrdinary || key in mapping || key === "<<" || key.length > MAX_KEY_LENGTH) giveUp();
    const inline = rest(cursor, indent + head.length);
    if (inline !== "" && inline[0] !== "#") mapping[key] = readInline(cursor, inline, indent);
    else {
      cursor.at++;
      const below = nextIndent(cursor);
      if (below >= indent && DASH.test(rest(cursor, below)))
        mapping[key] = readList(cursor, below, depth + 1);
      else mapping[key] = below > indent ? readMapping(cursor, below, depth + 1) : null;
    }
  }
  return mapping;
}

function readList(cursor: Cursor, indent: number, depth: number): unknown[] {
  const list: unknown[] = [];
  while (nextIndent(cursor) === indent) {
    const dash = DASH.exec(rest(cursor, indent))?.[0];
    if (dash === undefined) break;
    const inner = indent + dash.length;
    const item = rest(cursor, inner) || giveUp();
    if (KEY.test(item)) {
      cursor.lines[cursor.at] = " ".repeat(inner) + item;
      list.push(readMapping(cursor, inner, depth + 1));
    } else list.push(readInline(cursor, item, indent));
  }
  return list;
}

/** A value that starts on the cursor's line, and may go on in lines indented deeper than `indent`. */
function readInline(cursor: Cursor, first: string, indent: number): unknown {
  cursor.at++;
  if (first[0] === '"' || first[0] === "'") return readQuoted(cursor, first, indent);
  const comment = first.indexOf(" #");
  let text = trimSpaces(comment < 0 ? first : first.slice(0, comment));
  if (/^[|>]-?$/.test(text)) return readBlock(cursor, text, indent);
  if (text[0] === "[" || text[0] === "{") return flowCollection(text);
  while (comment < 0 && indentOf(rest(cursor, 0)) > indent) {
    const more = trimSpaces(rest(cursor, 0));
    if (more === "" || more[0] === "#") break;
    if (more.includes(" #")) giveUp();
    text += ` ${more}`;
    cursor.at++;
  }
  return unquoted(text);
}

function readQuoted(cursor: Cursor, first: string, indent: number): string {
  const quote = first[0] as string;
  let inner = "";
  let line = first.slice(1);
  let close = closingQuote(line, quote);
  while (close < 0) {
    inner += `${line}\n`;
    line = cursor.lines[cursor.at++] ?? giveUp();
    if (line !== "" && indentOf(line) <= indent) giveUp();
    close = closingQuote(line, quote);
  }
  if (!/^(?: +#.*| *)$/.test(line.slice(close + 1))) giveUp();
  return betweenQuotes(inner + line.slice(0, close), quote);
}

function readBlock(cursor: Cursor, header: string, indent: number): string {
  const margin = indentOf(rest(cursor, 0));
  if (margin <= indent || rest(cursor, margin) === "") giveUp();
  const lines: string[] = [];
  for (; cursor.at < cursor.lines.length; cursor.at++) {
    const line = rest(cursor, 0);
    const isBlank = indentOf(line) === line.length;
    if (!isBlank && indentOf(line) < margin) break;
    if (isBlank ? line.length > margin : header[0] === ">" && indentOf(line) > margin) giveUp();
    lines.push(line.slice(margin));
  }
  while (lines.at(-1) === "") lines.pop();
  const text = lines.join("\n");
  const body = header[0] === ">" ? text.replace(/\n+/g, (breaks) => breaks.slice(1) || " ") : text;
  return header.endsWith("-") ? body : `${body}\n`;
}
