import path from "node:path";
import { isInside, relativePath } from "@briefkit/files";
import { compareText, type Notice } from "@briefkit/text";
import type { Profile } from "../agents/profile.js";
import type { Group } from "../agents/rules.js";
import { type Choice, type Chosen, choose } from "../choose.js";
import { type Gathered, gather, type Look } from "../gather.js";
import { directoriesOf, type Places } from "../reach.js";
import type { Candidate } from "../survey.js";
import { candidatesFor } from "./candidates.js";
import { applyLimits } from "./limits.js";
import { mannerOf } from "./manner.js";
import type { Scene } from "./scene.js";
import { withSettings } from "./settings.js";
import type { AgentSource } from "./types.js";

/** One agent in one place. */
export interface Visit {
  profile: Profile;
  scene: Scene;
  look: Required<Omit<Look, "isBlocked">>;
  /** From reading its settings. */
  notices: Notice[];
}

export interface Loading extends Choice, Gathered {
  sources: AgentSource[];
  candidates: Candidate[];
  /** Rules that wait until they are needed. */
  scoped: Chosen[];
}

export async function visitOf(usual: Profile, scene: Scene): Promise<Visit> {
  const { profile, notices } = await withSettings(usual, scene);
  const { reader, cwd } = scene;
  const importHops = profile.imports?.hops ?? 0;
  return { profile, scene, notices, look: { reader, cwd, importHops, manner: mannerOf(profile, scene) } };
}

/** With `everyFile`, the project's files that the agent never opens are among the candidates. */
export async function loadAtStart(visit: Visit, everyFile = false): Promise<Loading> {
  const { profile, scene } = visit;
  const loading = await load(visit, profile.atStart, scene.places, everyFile);
  const own = profile.atStart.flatMap(({ directories }) =>
    typeof directories === "object" ? directoriesOf(directories, scene.places) : [],
  );
  for (const source of loading.sources) {
    const file = path.resolve(scene.cwd, source.path);
    if (own.some((directory) => isInside(directory, file))) source.origin = "user";
    const repeats = loading.repeated.filter((repeated) => repeated === source.path).length;
    if (repeats > 0 && profile.imports?.repeats) source.copies = repeats + 1;
  }
  return { ...loading, sources: await applyLimits(profile, scene, loading.sources) };
}

/** What a directory below the working one adds. A group that start-up switched off stays off. */
export function loadBelow(
  visit: Visit,
  start: Loading,
  directory: string,
  everyFile = false,
): Promise<Loading> {
  const groups = (visit.profile.onTouch ?? []).filter((group) => !switchedOffBy(group, start, visit.scene));
  return load(visit, groups, { chain: [directory] }, everyFile);
}

export function switchedOffBy({ yieldsTo }: Group, start: Loading, { places }: Scene): Chosen | undefined {
  const onTheWay = [...places.above, ...places.chain];
  return start.chosen.findLast(
    ({ slot, directory }) => yieldsTo?.slots.includes(slot) && onTheWay.includes(directory),
  );
}

async function load(
  visit: Visit,
  groups: readonly Group[],
  places: Places,
  everyFile: boolean,
): Promise<Loading> {
  const { look } = visit;
  const candidates = await candidatesFor(visit, groups, places, everyFile);
  const choice = await choose(look, groups, places, candidates);
  sortProjectFiles(choice.chosen, visit);
  const gathered = await gather(
    look,
    choice.chosen.filter(({ content }) => !content.scope),
  );
  const loaded = new Set(gathered.sources.map((source) => source.path));
  const scoped = choice.chosen.filter(
    ({ file, content }) => content.scope && !loaded.has(relativePath(look.cwd, file)),
  );
  return { ...choice, ...gathered, candidates, scoped };
}

/** The user's own files stay in front. */
function sortProjectFiles(chosen: Chosen[], { profile: { sortedBy }, scene: { places } }: Visit): void {
  if (!sortedBy) return;
  const topDown = [...places.above, ...places.chain];
  const depthOf = ({ directory }: Chosen): number => topDown.indexOf(directory);
  chosen.sort((a, b) =>
    sortedBy === "path" && depthOf(a) >= 0 && depthOf(b) >= 0
      ? compareText(a.file, b.file)
      : depthOf(a) - depthOf(b),
  );
}
