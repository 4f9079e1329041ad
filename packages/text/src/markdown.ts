/** A stretch of text, in UTF-16 offsets. */
export interface Span {
  start: number;
  end: number;
}

export interface Heading {
  level: number;
  title: string;
  line: number;
  /** The UTF-16 offset of the start of its line. */
  offset: number;
}

// Any indentation, quote mark or bullet may come first, since fences sit in lists and quotes.
const FENCE_LINE = /^[ \t>]*(?:(?:[-*+]|\d{1,9}[.)])[ \t]+)?(`{3,}|~{3,})(.*)$/gm;
const HEADING_LINE = /^ {0,3}(#{1,6})[ \t]+(\S.*)$/gm;
const BACKTICKS_OR_BLANK_LINE = /`+|\n[ \t\r]*(?=\n)/g;

/** Fenced code blocks, fences included. An unclosed one runs to the end. */
export function fencedSpans(text: string): Span[] {
  const spans: Span[] = [];
  let open: { start: number; fence: string } | undefined;
  for (const match of text.matchAll(FENCE_LINE)) {
    const [line, fence = "", rest = ""] = match;
    if (!open) {
      if (fence[0] === "~" || !rest.includes("`")) open = { start: match.index, fence };
    } else if (fence.startsWith(open.fence) && rest.trim() === "") {
      spans.push({ start: open.start, end: match.index + line.length });
      open = undefined;
    }
  }
  if (open) spans.push({ start: open.start, end: text.length });
  return spans;
}

/** Fenced blocks and inline code, in order. */
export function codeSpans(text: string): Span[] {
  const spans: Span[] = [];
  let from = 0;
  for (const fenced of fencedSpans(text)) {
    addInlineSpans(spans, text.slice(from, fenced.start), from);
    spans.push(fenced);
    from = fenced.end;
  }
  addInlineSpans(spans, text.slice(from), from);
  return spans;
}

function addInlineSpans(spans: Span[], prose: string, base: number): void {
  if (!prose.includes("`")) return;
  let runs: Span[] = [];
  for (const { 0: found, index } of prose.matchAll(BACKTICKS_OR_BLANK_LINE)) {
    if (found[0] === "`") runs.push({ start: base + index, end: base + index + found.length });
    else if (runs.length > 0) {
      pairRuns(spans, runs);
      runs = [];
    }
  }
  pairRuns(spans, runs);
}

/** Within one paragraph, a run of backticks is closed by the next run of the same length. */
function pairRuns(spans: Span[], runs: Span[]): void {
  const closerOf = new Map<Span, Span | undefined>();
  const nextOfLength = new Map<number, Span>();
  for (const run of runs.toReversed()) {
    closerOf.set(run, nextOfLength.get(run.end - run.start));
    nextOfLength.set(run.end - run.start, run);
  }
  let resume = 0;
  for (const run of runs) {
    const closer = closerOf.get(run);
    if (run.start < resume || !closer) continue;
    spans.push({ start: run.start, end: closer.end });
    resume = closer.end;
  }
}

/** Whether an offset lies in one of the ordered spans. */
export function inSpans(spans: readonly Span[], offset: number): boolean {
  let low = 0;
  let high = spans.length;
  while (low < high) {
    const middle = (low + high) >>> 1;
    if ((spans[middle] as Span).end <= offset) low = middle + 1;
    else high = middle;
  }
  return (spans[low]?.start ?? Number.POSITIVE_INFINITY) <= offset;
}

/** The `#` headings outside code blocks. */
export function outline(text: string): Heading[] {
  const fenced = fencedSpans(text);
  const headings: Heading[] = [];
  let line = 1;
  let nextBreak = text.indexOf("\n");
  for (const { 1: marks = "", 2: title = "", index: offset } of text.matchAll(HEADING_LINE)) {
    if (inSpans(fenced, offset)) continue;
    for (; nextBreak >= 0 && nextBreak < offset; nextBreak = text.indexOf("\n", nextBreak + 1)) line++;
    headings.push({ level: marks.length, title: title.trimEnd().replace(/ #{1,6}$/, ""), line, offset });
  }
  return headings;
}

/** Wraps text in a code fence longer than any inside it. */
export function fenced(text: string, language = ""): string {
  let longest = 2;
  for (const [run] of text.matchAll(/`{3,}/g)) longest = Math.max(longest, run.length);
  const fence = "`".repeat(longest + 1);
  return `${fence}${language}\n${text}${text.endsWith("\n") ? "" : "\n"}${fence}`;
}

/** The text without its HTML comments. An unclosed one stays. */
export function withoutComments(text: string): string {
  let kept = "";
  let from = 0;
  for (let open = text.indexOf("<!--"); open >= 0; open = text.indexOf("<!--", from)) {
    const close = text.indexOf("-->", open + 4);
    if (close < 0) break;
    kept += text.slice(from, open);
    from = close + 3;
  }
  return kept + text.slice(from);
}
