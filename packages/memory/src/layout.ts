/** An entry, and where its text lies in the file. */
export interface Placed {
  text: string;
  start: number;
  end: number;
}

const LINE = /[^\r\n]+/g;

/** Finds the entries: what stands between lines of only `§`, without the white space around it. */
export function placeEntries(content: string): Placed[] {
  const placed: Placed[] = [];
  let from = 0;
  const close = (to: number): void => {
    const stretch = content.slice(from, to);
    const text = stretch.trim();
    const start = to - stretch.trimStart().length;
    if (text !== "") placed.push({ text: withPlainLineEnds(text), start, end: start + text.length });
  };
  for (const { 0: line, index } of content.matchAll(LINE)) {
    if (line.trim() !== "§") continue;
    close(index);
    from = index + line.length;
  }
  close(content.length);
  return placed;
}

export function withPlainLineEnds(text: string): string {
  return text.replace(/\r\r?\n|\r/g, "\n");
}
