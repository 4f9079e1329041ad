import type { Range } from "../types.js";
import { type Edit, editedView, lastAtOrBefore } from "./view.js";

/** How much text on each side of an edit is read again with it. */
const MARGIN = 240;
/** A text that is all escapes is read in overlapping parts, so that it needs little memory. */
const MOST_EDITS = 10_000;
const OVERLAP = 1000;

export interface Cluster {
  text: string;
  /** Undefined far from any edit, where the margin may have cut off the words that excuse a match. */
  toSource(range: Range): Range | undefined;
}

/** Each group of neighbouring edits, made in its surroundings. `edits` are in order and apart. */
export function* clustersOf(text: string, edits: Iterable<Edit>): Generator<Cluster> {
  let near: Edit[] = [];
  for (const edit of edits) {
    const isApart = edit.start - (near.at(-1)?.end ?? edit.start) >= 2 * MARGIN;
    if (isApart || near.length === MOST_EDITS) {
      yield clusterOf(text, near);
      near = isApart ? [] : near.slice(-OVERLAP);
    }
    near.push(edit);
  }
  if (near.length > 0) yield clusterOf(text, near);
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
