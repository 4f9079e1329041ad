import { flowCollection } from "./plain-flow.js";
import {
  betweenQuotes,
  blockText,
  closingQuote,
  giveUp,
  keyFor,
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
  anchors: Map<string, unknown>;
  aliasesLeft: number;
}

// biome-ignore lint/suspicious/noControlCharactersInRegex: finding them is the point
const UNUSUAL = /[\0-\x08\x0b-\x1f\x7f-\x9f\u2028\u2029\ufeff]/;
// Folding lines takes quadratic time in a run of spaces.
const MAX_SPACES = 200;
const NOT_SPACE = /[^ ]|$/;
const KEY = /^(?:'([^']*)'|"([^"\\]*)"|([^-'"#[{& ](?:[^#]*?[^ #])??)):(?: +|$)/;
// Most lines are like this, and need none of the other checks.
const WORD_FOR_KEY = /^ *(?!(?:null|true|false):)([a-z_]\w{0,99}): (?:([\w./][\w./:-]*)|''|"([\w./:-]*)")$/;
const DASH = /^-(?: +|$)/;
const ANCHOR = /^&([\w-]+)(?: +(?![ &*])|$)/;
const MAX_DEPTH = 50;
// Well below where the library suspects that aliases are meant to exhaust memory.
const MAX_ALIASES = 40;

/** The same data as `yaml` would give, or nothing. */
export function readPlainYaml(text: string): { data: unknown } | undefined {
  if (UNUSUAL.test(text) || text.includes(" ".repeat(MAX_SPACES))) return undefined;
  const cursor = { lines: text.split("\n"), at: 0, anchors: new Map(), aliasesLeft: MAX_ALIASES };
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
  for (const { lines } = cursor; cursor.at < lines.length; cursor.at++) {
    const line = lines[cursor.at] as string;
    if (line === "" || line[0] === "#") continue;
    const indent = line.search(NOT_SPACE);
    if (indent < line.length && line[indent] !== "#") return indent;
  }
  return -1;
}

function indentOf(line: string): number {
  return line[0] === " " ? line.search(NOT_SPACE) : 0;
}

/** The cursor's line from a column on. A tab is taken only in a line that is a comment. */
function rest(cursor: Cursor, from: number): string {
  const text = cursor.lines[cursor.at]?.slice(from) ?? "";
  return text.includes("\t") && text[indentOf(text)] !== "#" ? giveUp() : text;
}

function readMapping(cursor: Cursor, indent: number, depth: number): Record<string, unknown> {
  const mapping: Record<string, unknown> = {};
  if (depth > MAX_DEPTH) giveUp();
  while (nextIndent(cursor) === indent) {
    const short = WORD_FOR_KEY.exec(cursor.lines[cursor.at] as string);
    if (short && cursor.lines[cursor.at + 1]?.[indent] !== " " && !((short[1] as string) in mapping)) {
      mapping[short[1] as string] = short[2] ? unquoted(short[2]) : (short[3] ?? "");
      cursor.at++;
      continue;
    }
    const line = rest(cursor, indent);
    const head = KEY.exec(line) ?? giveUp();
    if (line.startsWith("...")) giveUp();
    const key = keyFor(mapping, head[1] ?? head[2] ?? unquoted(head[3] as string));
    mapping[key] = readValue(cursor, line.slice(head[0].length), indent, depth);
  }
  return mapping;
}

/** What follows a key, on its line or below. */
function readValue(cursor: Cursor, inline: string, indent: number, depth: number): unknown {
  if (inline[0] === "&") {
    const [head, name = ""] = ANCHOR.exec(inline) ?? giveUp();
    const { aliasesLeft } = cursor;
    const value = readValue(cursor, inline.slice(head.length), indent, depth);
    if (cursor.aliasesLeft < aliasesLeft || cursor.anchors.has(name)) giveUp();
    cursor.anchors.set(name, value);
    return value;
  }
  if (inline !== "" && inline[0] !== "#") return readInline(cursor, inline, indent);
  cursor.at++;
  const below = nextIndent(cursor);
  if (below < indent) return null;
  const line = rest(cursor, below);
  if (line[0] === "-" && DASH.test(line)) return readList(cursor, below, depth + 1);
  if (below === indent) return null;
  return KEY.test(line) ? readMapping(cursor, below, depth + 1) : readInline(cursor, line, indent);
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
  const sign = first[0];
  if (sign === '"' || sign === "'") return readQuoted(cursor, first, indent);
  let text = beforeComment(first);
  if (sign === "|" || sign === ">") return readBlock(cursor, text, indent);
  if (sign === "[" || sign === "{") return readFlow(cursor, text, indent);
  if (sign === "*") {
    const isKnown = cursor.anchors.has(text.slice(1)) && cursor.aliasesLeft-- > 0;
    return isKnown ? cursor.anchors.get(text.slice(1)) : giveUp();
  }
  while (cursor.lines[cursor.at]?.[indent] === " " && indentOf(rest(cursor, 0)) > indent) {
    const more = trimSpaces(rest(cursor, 0));
    if (more === "" || more[0] === "#") break;
    if (more.includes(" #") || first.includes(" #")) giveUp();
    text += ` ${more}`;
    cursor.at++;
  }
  return unquoted(text);
}

function beforeComment(line: string): string {
  const comment = line.indexOf(" #");
  return trimSpaces(comment < 0 ? line : line.slice(0, comment));
}

function readFlow(cursor: Cursor, first: string, indent: number): unknown {
  let text = first;
  for (let below = nextIndent(cursor); below >= indent; below = nextIndent(cursor)) {
    const line = beforeComment(rest(cursor, below));
    if (below === indent && line !== "]" && line !== "}") break;
    text += `\n${line}`;
    cursor.at++;
    if (below === indent) break;
  }
  return flowCollection(text);
}

function readQuoted(cursor: Cursor, first: string, indent: number): string {
  const quote = first[0] as string;
  let inner = "";
  let line = first.slice(1);
  let close = closingQuote(line, quote);
  while (close < 0) {
    inner += `${line}\n`;
    line = cursor.lines[cursor.at++] ?? giveUp();
    if ((line !== "" && indentOf(line) <= indent) || line.includes("\t")) giveUp();
    close = closingQuote(line, quote);
  }
  if (beforeComment(line.slice(close + 1)) !== "") giveUp();
  return betweenQuotes(inner + line.slice(0, close), quote);
}

function readBlock(cursor: Cursor, header: string, indent: number): string {
  const margin = indentOf(rest(cursor, 0));
  if (margin <= indent || rest(cursor, margin) === "" || !["", "-"].includes(header.slice(1))) giveUp();
  const lines: string[] = [];
  for (; cursor.at < cursor.lines.length; cursor.at++) {
    const line = rest(cursor, 0);
    const isBlank = indentOf(line) === line.length;
    if (!isBlank && indentOf(line) < margin) break;
    if (isBlank && line.length > margin) giveUp();
    lines.push(line.slice(margin));
  }
  return blockText(lines, header);
}
