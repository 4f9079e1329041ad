import { posix } from "node:path";
import { formatCount, suggest } from "@briefkit/text";
import { type Document, isSomeoneElses } from "../../examine/documents.js";
import type { Examination } from "../../examine/examine.js";
import { nameOf, parentOf, under, upFrom } from "../../examine/tree.js";
import type { DoctorCheck, Symptom } from "../types.js";
import { type Command, commandsOf } from "./commands.js";
import type { Targets } from "./manifests.js";
import { isStandIn } from "./path-kinds.js";
import { type Call, callOf, RUNNER_NAMES, type Runner } from "./runners.js";

const MAX_MANIFESTS = 2000;
const MAX_INCLUDES = 50;
const INCLUDE = /^(?:-?include|import) +["']?([\w./-]+)["']?$/m;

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

async function readManifests({ fileNames, read }: Runner, examination: Examination): Promise<Manifests> {
  const files = fileNames.flatMap((name) => examination.tree.named(name));
  if (files.length > MAX_MANIFESTS) {
    const message = `commands were not checked against any ${fileNames[0]}: there are ${formatCount(files.length)}, and the limit is ${formatCount(MAX_MANIFESTS)}`;
    examination.notices.push({ level: "warning", code: "too-many-manifests", message });
    return new Map();
  }
  const manifests: Manifests = new Map();
  for (const file of files) {
    const text = await withIncludes(file, examination);
    manifests.set(file, read(text));
    const path = examination.shown(file);
    if (manifests.get(file) || !file.endsWith(".json") || text.trim() === "" || isSomeoneElses(path))
      continue;
    const message = "is not a JSON object, so its scripts were not checked";
    examination.notices.push({ level: "warning", code: "unreadable", path, message });
  }
  return manifests;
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
    const isProgram = call.orProgram && targets?.packages?.some((name) => isProgramOf(name, target));
    return !targets || targets.names.includes(target) || targets.mayOffer(target) || isProgram === true;
  };
  const others = [...manifests.keys()].filter(couldOffer);
  // "In web/, run `npm test`" is as good as a `cd`.
  const isImplied = (file: string): boolean =>
    meant.includes(file) || (!command.cd && document.text.includes(nameOf(parentOf(file))));
  if (call.elsewhere || !nearest ? others.length > 0 || manifests.size === 0 : others.some(isImplied))
    return [];
  // A make target may be a file, and `npm start` falls back to server.js.
  const standIn = call.runner.noun === "target" ? target : target === "start" && "server.js";
  if (nearest && standIn && tree.has(under(parentOf(nearest), standIn))) return [];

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

/** A program shares a word with its package: `svelte-kit` and `@sveltejs/kit`, `depcruise` and `dependency-cruiser`. */
function isProgramOf(packageName: string, program: string): boolean {
  // Two or three letters are found inside many a name.
  if (program.length < 4) return packageName.split(/[@/.-]/).includes(program);
  return packageName.includes(program.slice(0, 4)) || packageName.includes(program.slice(-5));
}

/** A file's text, with each file that it plainly includes in place of that line. */
async function withIncludes(file: string, { readText, notices, shown }: Examination): Promise<string> {
  const text = (await readText(file)) ?? "";
  if (!INCLUDE.test(text)) return text;
  let room = MAX_INCLUDES;
  const lines = text.split("\n").map(async (line) => {
    const name = INCLUDE.exec(line)?.[1];
    return (name && room-- > 0 && (await readText(posix.join(parentOf(file), name)))) || line;
  });
  if (room < 0) {
    const message = `was not checked for missing targets: the limit is ${MAX_INCLUDES} includes`;
    const fix = "Include fewer files, or switch the check off with --disable dead-command.";
    notices.push({ level: "warning", code: "check-limit", path: shown(file), message, fix });
  }
  return (await Promise.all(lines)).join("\n");
}
