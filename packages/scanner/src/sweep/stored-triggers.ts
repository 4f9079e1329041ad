import { INNER_DIGIT, LAST_DIGIT } from "../kernel/link.js";
import type { Cue } from "./cues.js";
import type { Watch } from "./watches.js";

/** Writes watches as the numbers that kernel/link.ts reads. Cues with the same keys become one group. */
export function storeWatches(watches: readonly (Watch & { task: number })[]): string {
  const groups = new Map<string, number>();
  const groupsOfKey = new Map<number, number[]>();
  const known = new Map<Cue, number>();
  function groupOf(cue: Cue): number {
    if (!known.has(cue)) known.set(cue, groupByKeys(cue));
    return known.get(cue) as number;
  }
  function groupByKeys({ keys, openings }: Cue): number {
    const name = [...keys.keys()].sort().join();
    const group = groups.get(name) ?? groups.size;
    if (group < groups.size) return group;
    groups.set(name, group);
    for (const key of keys.keys()) groupsOfKey.set(key, [...(groupsOfKey.get(key) ?? []), group]);
    for (const key of openings) groupsOfKey.set(key, groupsOfKey.get(key) ?? []);
    return group;
  }

  const awaited = new Set(watches.map((watch) => groupOf(watch.awaited)));
  const storedWatches = watches.flatMap((watch) => [
    ...[groupOf(watch.awaited), groupOf(watch.second), watch.task, watch.span, watch.steps.length],
    ...watch.steps.flatMap(({ cue, reach }, at) => [
      groupOf(cue),
      at > 0 && watch.isOrdered ? 2 * reach + 1 : 0,
    ]),
  ]);
  // The awaited groups were numbered first, and so come first in each key's list.
  const frequencies = new Map([...known.keys()].flatMap(({ keys }) => [...keys]));
  // The common keys end up side by side in memory, and first in their slots.
  const byFrequency = [...groupsOfKey].sort(
    ([a], [b]) => (frequencies.get(a) ?? 0) - (frequencies.get(b) ?? 0),
  );
  const storedKeys = byFrequency.flatMap(([key, ofKey]) => [
    ...[key, ofKey.length, ofKey.filter((group) => awaited.has(group)).length],
    ...ofKey,
  ]);
  return [[groups.size, groupsOfKey.size], storedKeys, [watches.length], storedWatches]
    .flat()
    .map(written)
    .join("");
}

function written(number: number): string {
  let digits = String.fromCharCode(LAST_DIGIT + (number & 31));
  for (let rest = number >> 5; rest > 0; rest >>= 5)
    digits = String.fromCharCode(INNER_DIGIT + (rest & 31)) + digits;
  return digits;
}
