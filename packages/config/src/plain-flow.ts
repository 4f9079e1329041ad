import { betweenQuotes, giveUp, keyFor, trimSpaces, unquoted } from "./plain-scalars.js";

// After white space: a bracket or comma, a quoted value with the colon of a key, or a run of other characters.
const TOKEN =
  /[ \n]*(?:([[\]{},])|('(?:[^'\n]|'')*'|"(?:[^"\\\n]|\\.)*")(: )?|((?:[^[\]{},#:\n]|:[^[\]{}, \n])+)(: )?)/y;
const MAX_DEPTH = 20;

interface Token {
  mark?: string;
  value?: unknown;
  isKey?: boolean;
}

/** A `[list]` or a `{mapping}` that is the whole of `text`, whose comments have been taken out. */
export function flowCollection(text: string): unknown {
  if (text === "[]") return [];
  if (text === "{}") return {};
  let at = 0;

  function next(): Token {
    TOKEN.lastIndex = at;
    const found = TOKEN.exec(text) ?? giveUp();
    at = TOKEN.lastIndex;
    if (found[1]) return { mark: found[1] };
    const quoted = found[2];
    return quoted
      ? { value: betweenQuotes(quoted.slice(1, -1), quoted[0] as string), isKey: found[3] !== undefined }
      : { value: unquoted(trimSpaces(found[4] as string)), isKey: found[5] !== undefined };
  }

  function eachUntil(closing: string, take: (token: Token) => void): void {
    for (let token = next(); token.mark !== closing; token = next()) {
      take(token);
      const { mark } = next();
      if (mark === closing) return;
      if (mark !== ",") giveUp();
    }
  }

  function read({ mark, value, isKey }: Token, depth: number): unknown {
    if (isKey || depth > MAX_DEPTH) giveUp();
    if (mark === undefined) return value;
    if (mark === "[") {
      const list: unknown[] = [];
      eachUntil("]", (item) => list.push(read(item, depth + 1)));
      return list;
    }
    if (mark !== "{") giveUp();
    const mapping: Record<string, unknown> = {};
    eachUntil("}", (key) => {
      mapping[key.isKey ? keyFor(mapping, key.value) : giveUp()] = read(next(), depth + 1);
    });
    return mapping;
  }

  const collection = read(next(), 0);
  return at === text.length ? collection : giveUp();
}
