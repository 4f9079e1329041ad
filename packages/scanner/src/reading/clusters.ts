import type { Range } from "../types.js";
import { type Edit, editedView, lastAtOrBefore } from "./view.js";

/** How much text on each side of an edit is read again with it. */
const MARGIN = 240;

export interface Cluster {
  text: string;
  /** Undefined far from any edit, where the margin may have cut off the words that excuse a match. */
  toSource(range: Range): Range | undefined;
}

/** Each group of neighbouring edits, made in its surroundings. `edits` are in order and apart. */
export function* clustersOf(text: string, edits: readonly Edit[]): Generator<Cluster> {
  for (let first = 0; first < edits.length; ) {
    let last = first;
    while ((edits[last + 1]?.start ?? Number.POSITIVE_INFINITY) - (edits[last] as Edit).end < 2 * MARGIN)
      last++;
    yield clusterOf(text, edits.slice(first, last + 1));
    first = last + 1;
  }
}

function clusterOf(text: string, edits: readonly Edit[]): Cluster {
  const starts = edits.map((edit) => edit.start);
  const start = Math.max(0, (edits[0] as Edit).start - MARGIN);
  const end = Math.min(text.length, (edits.at(-1) as Edit).end + MARGIN);
  const view = editedView(text, { start, end }, edits);
  return {
    text: view.text,
    toSource(range) {
      const source = view.toSource(range.start, range.end);
      const nearest = edits[lastAtOrBefore(starts, source.end + MARGIN / 4)];
      return nearest && nearest.end + MARGIN / 4 >= source.start ? source : undefined;
    },
  };
}
