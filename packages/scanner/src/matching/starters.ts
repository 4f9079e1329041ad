import { type Element, type Pattern, tableOf } from "./pattern.js";

/** Sets of words, of which one holds the first word of any match. Undefined if any word can be first. */
export type Starters = readonly ReadonlyMap<string, unknown>[] | undefined;

const known = new WeakMap<Pattern, { starters: Starters }>();

/** Lets a search pass over most words with a lookup or two. */
export function startersOf(pattern: Pattern): Starters {
  let entry = known.get(pattern);
  if (!entry) {
    entry = { starters: collect(pattern) };
    known.set(pattern, entry);
  }
  return entry.starters;
}

export function canStart(starters: Starters, word: string): boolean {
  if (!starters) return true;
  for (let at = 0; at < starters.length; at++) if (starters[at]?.has(word)) return true;
  return false;
}

function collect(pattern: Pattern): Starters {
  const sets: ReadonlyMap<string, unknown>[] = [];
  for (const element of pattern) {
    if (
      element.kind === "not" ||
      element.kind === "opens" ||
      element.kind === "line" ||
      element.kind === "tag"
    )
      continue;
    const first = ofElement(element.kind === "repeat" ? element.element : element);
    if (!first) return undefined;
    sets.push(...first);
    if (element.kind !== "repeat") return [...new Set(sets)];
  }
  return undefined;
}

function ofElement(element: Element): Starters {
  if (element.kind !== "choice") return undefined;
  const { byFirstWord, startingWithStem, patterns } = tableOf(element);
  const inner = patterns.map(startersOf);
  if (startingWithStem.length > 0 || inner.includes(undefined)) return undefined;
  return [byFirstWord, ...inner.flatMap((sets) => sets ?? [])].filter((set) => set.size > 0);
}
