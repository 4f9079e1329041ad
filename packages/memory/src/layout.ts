import { SEPARATOR } from "./stores.js";

/** An entry, and the lines of the file that hold it, without the last line end. */
interface Placed {
  text: string;
  start: number;
  end: number;
}

const LINE = /[^\r\n]+/g;

/** The entries: what stands between lines of only `§`, without the white space around it. */
export function entriesIn(content: string): string[] {
  return placeEntries(content).map(({ text }) => text);
}

function placeEntries(content: string): Placed[] {
  const spans: { start: number; end: number }[] = [];
  let open: { start: number; end: number } | undefined;
  for (const { 0: line, index } of content.matchAll(LINE)) {
    const visible = line.trim();
    if (visible === "§") open = undefined;
    else if (visible !== "" && open) open.end = index + line.length;
    else if (visible !== "") {
      open = { start: index, end: index + line.length };
      spans.push(open);
    }
  }
  return spans.map((span) => ({ ...span, text: asEntry(content.slice(span.start, span.end)) }));
}

export function asEntry(text: string): string {
  return text.trim().replace(/\r\r?\n|\r/g, "\n");
}

/** The file with other entries. Those that stay keep their characters, and so do the gaps before them. */
export function withEntries(content: string, entries: readonly string[], eol: string): string {
  if (entries.length === 0) return "";
  const old = placeEntries(content);
  const unclaimed = new Map<string, number[]>();
  for (const [index, { text }] of old.entries()) {
    const indexes = unclaimed.get(text) ?? [];
    unclaimed.set(text, indexes);
    indexes.push(index);
  }
  const staying = new Set(entries);
  let previous = -1;
  let result = content.slice(0, old[0]?.start ?? 0);
  for (const [position, text] of entries.entries()) {
    const own = unclaimed.get(text)?.shift();
    const vacated =
      old[previous + 1] && !staying.has(old[previous + 1]?.text ?? "") ? previous + 1 : undefined;
    const slot = own ?? vacated;
    const [before, here] = slot === undefined ? [] : [old[slot - 1], old[slot]];
    if (position > 0)
      result += before && here ? content.slice(before.end, here.start) : SEPARATOR.replaceAll("\n", eol);
    result += own !== undefined && here ? content.slice(here.start, here.end) : text.replaceAll("\n", eol);
    previous = slot ?? previous;
  }
  return result + content.slice(old.at(-1)?.end ?? content.length);
}
