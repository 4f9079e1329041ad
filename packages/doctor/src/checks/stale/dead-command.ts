import { posix } from "node:path";
import { suggest } from "@briefkit/text";
import type { Document } from "../../examine/documents.js";
import type { Examination } from "../../examine/examine.js";
import { nameOf, parentOf, under, upFrom } from "../../examine/tree.js";
import type { DoctorCheck, Symptom } from "../types.js";
import { type Command, commandsOf } from "./commands.js";
import type { Targets } from "./manifests.js";
import { isStandIn } from "./path-kinds.js";
import { type Call, callOf, RUNNER_NAMES, type Runner } from "./runners.js";

const MAX_MANIFESTS = 2000;

/** By the file's path. A file that says nothing we can judge by has no targets. */
type Manifests = Map<string, Targets | undefined>;

export const deadCommand: DoctorCheck = {
  name: "dead-command",
  severity: "warning",
  description: "A package script, make target or just recipe does not exist",
  async run(examination) {
    const known = new Map<Runner, Manifests>();
    const symptoms: Symptom[] = [];
    for (const document of examination.documents) {
      const seen = new Set<string>();
      for (const command of commandsOf(document, RUNNER_NAMES)) {
        const call = callOf(command.words);
        if (!call) continue;
        const manifests = known.get(call.runner) ?? (await readManifests(call.runner, examination));
        known.set(call.runner, manifests);
        for (const target of call.targets) {
          const key = `${call.runner.noun} ${command.cd} ${target}`;
          if (!seen.has(key))
            symptoms.push(...judge(target, { call, command, document, manifests }, examination));
          seen.add(key);
        }
      }
    }
    return symptoms;
  },
};

async function readManifests(
  { fileNames, read }: Runner,
  { tree, readText }: Examination,
): Promise<Manifests> {
  const files = fileNames.flatMap((name) => tree.named(name));
  // Past the limit nothing is known, and the check stays silent.
  if (files.length > MAX_MANIFESTS) return new Map();
  return new Map(
    await Promise.all(files.map(async (file) => [file, read((await readText(file)) ?? "")] as const)),
  );
}

interface Scene {
  call: Call;
  command: Command;
  document: Document;
  manifests: Manifests;
}

function judge(target: string, scene: Scene, { tree, shown }: Examination): Symptom[] {
  const { call, command, document, manifests } = scene;
  const places = placesOf(scene, tree.has);
  const meant = places.flatMap((place) => [...manifests.keys()].filter((file) => parentOf(file) === place));
  const [nearest] = meant;
  if (places.length === 0 || isStandIn(target) || /^(?:script|target|recipe|command|task)$/.test(target))
    return [];
  const couldOffer = (file: string): boolean => {
    const targets = manifests.get(file);
    return !targets || targets.names.includes(target) || targets.mayOffer(target);
  };
  const others = [...manifests.keys()].filter(couldOffer);
  // "In web/, run `npm test`" is as good as a `cd`.
  const isImplied = (file: string): boolean =>
    meant.includes(file) || (!command.cd && document.text.includes(nameOf(parentOf(file))));
  if (call.elsewhere || !nearest ? others.length > 0 || manifests.size === 0 : others.some(isImplied))
    return [];
  if (call.runner.noun === "target" && nearest && tree.has(under(parentOf(nearest), target))) return [];

  const sure = nearest !== undefined && !call.elsewhere;
  const near = suggest(
    target,
    (sure ? meant : [...manifests.keys()]).flatMap((file) => manifests.get(file)?.names ?? []),
  );
  const home = others.find((file) => manifests.get(file)?.names.includes(target));
  const { noun, fileNames } = call.runner;
  const lack = sure ? `${shown(nearest)} has no such ${noun}` : `no ${fileNames[0]} has such a ${noun}`;
  const fix = home
    ? `Say that it runs in ${shown(parentOf(home))}.`
    : near
      ? `Did you mean "${near}"?`
      : `Correct the command, or add the ${noun}.`;
  return [
    {
      path: document.path,
      line: command.line,
      message: `${command.words[0]} cannot run "${target}": ${lack}`,
      fix,
    },
  ];
}

/** The directories whose file the command may mean, nearest first. None, after a `cd` to an unknown place. */
function placesOf({ command: { cd }, document }: Scene, exists: (path: string) => boolean): string[] {
  const above = upFrom(document.directory);
  if (cd === undefined) return above;
  const entered = above.map((base) => posix.join(base, cd).replace(/\/$|^\.$/, "")).find(exists);
  return entered === undefined ? [] : upFrom(entered);
}
