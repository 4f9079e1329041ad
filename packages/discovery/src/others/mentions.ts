import { codeSpans, inSpans, type Span } from "@briefkit/text";
import type { Imports } from "../agents/profile.js";
import type { ImportMention } from "../import-mentions.js";

const AT_WORD = /@((?:\\ |[^\s@]){1,500})/g;
const BACKTICKED = /(`{1,20})[^`][\s\S]*?\1/g;
const COMMENT = /<!--[\s\S]*?(?:-->|$)/g;

/** Each `@path` that one agent takes for an import, whether or not it names a file. */
export function* mentionsIn(text: string, imports: Imports): Generator<ImportMention> {
  if (!text.includes("@")) return;
  const { ignoredIn, mayFollow = "", mayEndWith, ignores } = imports;
  const ignored = [
    ignoredIn === "backticks"
      ? spansOf(text, BACKTICKED)
      : codeSpans(text, { indented: ignoredIn === "markup" }),
  ];
  if (ignoredIn === "markup") ignored.push(spansOf(text, COMMENT));
  let line = 1;
  let nextBreak = text.indexOf("\n");
  for (const { 1: typed = "", index } of text.matchAll(AT_WORD)) {
    const before = text.charAt(index - 1).trim();
    if (!mayFollow.includes(before) || ignored.some((spans) => inSpans(spans, index))) continue;
    for (; nextBreak >= 0 && nextBreak < index; nextBreak = text.indexOf("\n", nextBreak + 1)) line++;
    const word = typed.replaceAll("\\ ", " ");
    const bare = mayEndWith ? word.replace(mayEndWith, "") : word;
    if (!ignores?.test(bare)) yield { spellings: [...new Set([word, bare])].filter(Boolean), line };
  }
}

function spansOf(text: string, pattern: RegExp): Span[] {
  return [...text.matchAll(pattern)].map(({ 0: span, index }) => ({
    start: index,
    end: index + span.length,
  }));
}
