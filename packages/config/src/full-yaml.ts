import { BriefkitError, lineAt, messageOf, type Notice } from "@briefkit/text";
import {
  type Document,
  isAlias,
  isCollection,
  isMap,
  isScalar,
  LineCounter,
  type Pair,
  parseDocument,
  visit,
  type YAMLMap,
} from "yaml";

// The library recurses, and runs out of stack some hundreds of levels further down.
const MAX_DEPTH = 100;
const FIX =
  "Correct the YAML there. Text with a colon or a leading symbol needs quotes, and tabs cannot indent.";

/** Parses as Hermes does, where `<<` merges and the last of two equal keys wins. */
export function parseTree(text: string, path: string, lineCounter?: LineCounter): Document.Parsed {
  const options = { merge: true, uniqueKeys: false, prettyErrors: false, logLevel: "error" } as const;
  let document: Document.Parsed;
  // Each stray bracket becomes an Error, and their stack traces would take most of the time.
  const { stackTraceLimit } = Error;
  Reflect.set(Error, "stackTraceLimit", 0);
  try {
    document = parseDocument(text, { ...options, lineCounter });
  } catch (error) {
    throw error instanceof RangeError ? tooDeep(path) : error;
  } finally {
    Reflect.set(Error, "stackTraceLimit", stackTraceLimit);
  }
  visit(document, (_, node, ancestors) => {
    if (ancestors.length >= MAX_DEPTH && [...ancestors, node].filter(isCollection).length > MAX_DEPTH)
      throw tooDeep(path);
  });
  // The library counts the blank lines before a key as part of it, and a long key does no harm.
  document.errors = document.errors.filter(({ code }) => code !== "KEY_OVER_1024_CHARS");
  const [error] = document.errors;
  if (!error) return document;
  if (error.code === "RESOURCE_EXHAUSTION") throw tooDeep(path);
  throw broken(error.message, path, lineAt(text, Math.min(error.pos[0], text.trimEnd().length)));
}

export function parseFully(text: string, path: string): { data: unknown; notices: Notice[] } {
  const lines = new LineCounter();
  const document = parseTree(text, path, lines);
  const notices: Notice[] = [];
  const anchors = new Set<string>();
  visit(document, (_, node) => {
    if (typeof node !== "object" || node === null) return;
    if ("anchor" in node && typeof node.anchor === "string") anchors.add(node.anchor);
    if (isAlias(node) && !anchors.has(node.source)) {
      throw broken("an alias has no anchor before it", path, lineAt(text, node.range?.[0] ?? 0));
    }
    if (isMap(node)) for (const notice of repeatedKeys(node, lines, path)) notices.push(notice);
  });
  try {
    return { data: document.toJS(), notices };
  } catch (error) {
    throw broken(messageOf(error), path);
  }
}

function repeatedKeys(map: YAMLMap, lines: LineCounter, path: string): Notice[] {
  const seen = new Map<unknown, number>();
  const notices: Notice[] = [];
  for (const { key } of map.items) {
    if (!isScalar(key) || typeof key.value !== "string") continue;
    const earlier = seen.get(key.value);
    seen.set(key.value, key.range?.[0] ?? 0);
    if (earlier === undefined) continue;
    const message = `"${key.value}" is set again further down, so this one is ignored`;
    const { line } = lines.linePos(earlier);
    notices.push({ level: "warning", code: "repeated-setting", message, path, line, fix: "Join the two." });
  }
  return notices;
}

function tooDeep(path: string): BriefkitError {
  const fix = "Look for brackets that are never closed.";
  return new BriefkitError("broken-settings", `is nested past the limit of ${MAX_DEPTH} levels`, {
    path,
    fix,
  });
}

function broken(message: string, path: string, line?: number): BriefkitError {
  // What follows a colon is quoted from the file, and may be a key.
  const reason = `is not valid YAML: ${message.replace(/: .*/s, "").replace(/; please use.*/, "")}`;
  return new BriefkitError("broken-settings", reason, { path, line, fix: FIX });
}

export function findPair(map: unknown, key: string): Pair | undefined {
  if (!isMap(map)) return undefined;
  return map.items.findLast((pair) => isScalar(pair.key) && String(pair.key.value) === key);
}

/** Says on which line a key, or the nearest of its parents, stands. */
export function keyLocator(text: string, path: string): (keys: readonly string[]) => number | undefined {
  const { contents } = parseTree(text, path);
  return (keys) => {
    let node: unknown = contents;
    let line: number | undefined;
    for (const key of keys) {
      const pair = findPair(node, key);
      if (isScalar(pair?.key)) line = lineAt(text, pair.key.range?.[0] ?? 0);
      node = pair?.value;
    }
    return line;
  };
}
