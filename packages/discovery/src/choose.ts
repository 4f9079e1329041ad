import type { Group } from "./agents/rules.js";
import { type Content, contentOf } from "./content.js";
import type { Reader } from "./reader.js";
import type { Candidate } from "./survey.js";

export interface Chosen extends Candidate {
  content: Content;
}

export interface Choice {
  /** In loading order. */
  chosen: Chosen[];
  /** Files that the rules would have taken, with the file that came first. */
  beatenBy: Map<Candidate, Chosen>;
  /** Files whose turn came, whatever was then found in them. */
  tried: Set<Candidate>;
}

/** Applies an agent's groups to what was found in `directories`, which run from the top down. */
export async function choose(
  reader: Reader,
  groups: readonly Group[],
  directories: readonly string[],
  candidates: readonly Candidate[],
): Promise<Choice> {
  const choice: Choice = { chosen: [], beatenBy: new Map(), tried: new Set() };
  const { chosen, beatenBy, tried } = choice;
  for (const group of groups) {
    const earlier = group.fallback ? chosen.slice() : [];
    const groupStart = chosen.length;
    for (const directory of directoriesOf(group, directories)) {
      const here = group.slots.flatMap((slot) =>
        candidates.filter(
          (found) => found.directory === directory && found.slot === slot && !found.rightName,
        ),
      );
      let winner =
        earlier.find((file) => file.directory === directory) ??
        earlier.at(-1) ??
        (group.directories === "nearest" ? chosen[groupStart] : undefined);
      if (!winner) await reader.prefetch(here.filter(({ refusal }) => !refusal).map(({ file }) => file));
      for (const candidate of here) {
        if (winner) {
          beatenBy.set(candidate, winner);
          continue;
        }
        tried.add(candidate);
        const read = candidate.refusal ?? (await reader.read(candidate.file));
        const content = read.ok ? contentOf(candidate.file, candidate.slot, read) : undefined;
        if (!content?.text) continue;
        chosen.push({ ...candidate, content });
        if (group.take !== "all") winner = chosen.at(-1);
      }
    }
  }
  return choice;
}

function directoriesOf({ directories: where }: Group, topDown: readonly string[]): readonly string[] {
  return where === "cwd" ? topDown.slice(-1) : where === "nearest" ? topDown.toReversed() : topDown;
}
