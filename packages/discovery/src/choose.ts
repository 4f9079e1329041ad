import type { Group } from "./agents/rules.js";
import type { Content } from "./content.js";
import type { Look } from "./gather.js";
import { ownManner } from "./manner.js";
import { directoriesOf, type Places } from "./reach.js";
import type { Candidate } from "./survey.js";

export interface Chosen extends Candidate {
  content: Content;
}

export interface Choice {
  /** In loading order. */
  chosen: Chosen[];
  /** Files that the rules would have taken, with the file that came first. */
  beatenBy: Map<Candidate, Candidate>;
  /** Files whose turn came, whatever was then found in them. */
  tried: Set<Candidate>;
}

interface Found {
  candidate: Candidate;
  group: Group;
  hasContent: boolean;
}

/** Applies an agent's groups to what was found in `places`. */
export async function choose(
  { reader, manner = ownManner }: Look,
  groups: readonly Group[],
  places: Places,
  candidates: readonly Candidate[],
): Promise<Choice> {
  const choice: Choice = { chosen: [], beatenBy: new Map(), tried: new Set() };
  const { chosen, beatenBy, tried } = choice;
  const found: Found[] = [];
  for (const group of groups) {
    const earlier = rivalsOf(group, found);
    const groupStart = chosen.length;
    for (const directory of directoriesOf(group.directories, places)) {
      const here = group.slots.flatMap((slot) =>
        candidates.filter((file) => file.directory === directory && file.slot === slot && !file.rightName),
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
        if (!read.ok && !manner.readsPast?.(read)) continue;
        const content = read.ok ? await manner.contentOf(candidate.file, candidate.slot, read) : undefined;
        const hasContent = content?.text !== "";
        found.push({ candidate, group, hasContent });
        if (content?.text) chosen.push({ ...candidate, content });
        if (group.take === "first" || (group.take !== "all" && hasContent)) winner = candidate;
      }
    }
  }
  return choice;
}

/** The files found so far that switch a group off. The user's own files and a project's never compete. */
function rivalsOf({ fallback, yieldsTo, directories }: Group, found: readonly Found[]): Candidate[] {
  return found
    .filter(({ candidate, group, hasContent }) => {
      if (typeof group.directories !== typeof directories) return false;
      if (!yieldsTo) return fallback && hasContent;
      return yieldsTo.slots.includes(candidate.slot) && (hasContent || yieldsTo.evenEmpty);
    })
    .map(({ candidate }) => candidate);
}
