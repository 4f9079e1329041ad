import path from "node:path";
import { relativePath } from "@briefkit/files";
import { codeSpans, inSpans } from "@briefkit/text";

export interface ImportMention {
  /** What the path may be, longest first: as typed, then without what ends a sentence. */
  spellings: string[];
  /** Counted from 1 within the text. */
  line: number;
}

/** A longer path is cut to this, and so names no file. */
export const MAX_IMPORT_CHARS = 500;

// Not after what would make it an e-mail address, a URL or an escape.
const AT_SIGN = /(?<![A-Za-z0-9@\\/.=+-])@(?:"([^"\n]+)"|'([^'\n]+)'|((?:\\ |[^\s`]){1,500}))/g;
// The second `@` of `@a.md,@b.md`, or of two imports in a sentence without spaces.
const NEXT_IMPORT = /@(?<=\.\w{1,8}[,;)\]|\u3000-\uffff][^@/]*@)(?<![A-Za-z0-9@\\/.=+-]@)/;
const REFERENCE = /^(?:file|folder|git|url):/;
const CLOSING_MARK = /[.,;:!?)\]}>"'*_~|…”’»]$/;
// A fragment, Markdown, a possessive, or a script that puts no space after a word.
const RUNS_ON = /[#,;)\]<|'’\u2013\u2014\u3000-\uffff]/g;
const MAX_SPELLINGS = 12;

/** Each `@path` outside code, whether or not it names a file. */
export function* importMentions(text: string): Generator<ImportMention> {
  if (!text.includes("@")) return;
  let code: ReturnType<typeof codeSpans> | undefined;
  let line = 1;
  let nextBreak = text.indexOf("\n");
  for (const { 1: doubleQuoted, 2: singleQuoted, 3: bare = "", index } of text.matchAll(AT_SIGN)) {
    code ??= codeSpans(text, { indented: true });
    if (inSpans(code, index)) continue;
    for (; nextBreak >= 0 && nextBreak < index; nextBreak = text.indexOf("\n", nextBreak + 1)) line++;
    const quoted = doubleQuoted ?? singleQuoted;
    if (quoted) yield { spellings: [quoted.slice(0, MAX_IMPORT_CHARS)], line };
    for (const word of bare.split(NEXT_IMPORT)) {
      if (word && !REFERENCE.test(word)) yield { spellings: spellingsOf(word.replaceAll("\\ ", " ")), line };
    }
  }
}

function spellingsOf(word: string): string[] {
  if (/^[\w./-]*[A-Za-z\d]$/.test(word)) return [word];
  // Only after a file's ending, since those characters can be part of a name too.
  const cuts = [...word.matchAll(RUNS_ON)].map(({ index }) => word.slice(0, index));
  const starts = [word, ...cuts.filter((cut) => /\.\w{1,8}\.?$/.test(cut)).reverse()];
  const spellings = starts.flatMap((start) => {
    let bare = start;
    while (CLOSING_MARK.test(bare)) bare = bare.slice(0, -1);
    return [start, bare];
  });
  return [...new Set(spellings)].filter(Boolean).slice(0, MAX_SPELLINGS);
}

/** The line with which one file imports another. Both paths are absolute, or both start at one folder. */
export function importLine(importer: string, file: string): string {
  const way = relativePath(path.resolve("/", importer, ".."), path.resolve("/", file));
  return /\s/.test(way) ? `@"${way}"` : `@${way}`;
}
