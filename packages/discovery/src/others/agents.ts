import path from "node:path";
import { isInside, relativePath } from "@briefkit/files";
import { profileOf } from "../agents/registry.js";
import { gather } from "../gather.js";
import { globMatcher } from "../glob.js";
import { ancestors } from "../project.js";
import type { Tree } from "./account.js";
import { type Loading, loadAtStart, loadBelow, type Visit, visitOf } from "./loading.js";
import { sceneOf } from "./scene.js";
import type { AgentSource, Agents, AgentsOptions } from "./types.js";

export async function createAgents(options: AgentsOptions): Promise<Agents> {
  const scene = await sceneOf(options);
  const { cwd, reader } = scene;
  const visits = new Map<string, Promise<Visit>>();
  function visit(name: string): Promise<Visit> {
    const made = visits.get(name) ?? profileOf(name).then((profile) => visitOf(profile, scene));
    visits.set(name, made);
    return made;
  }
  let tree: Promise<Tree> | Tree | undefined = options.paths && { paths: options.paths, notices: [] };
  return {
    atStart: async (name) =>
      (await loadAtStart(await visit(name))).sources.filter(({ cut }) => cut?.sent !== ""),
    onTouch: async (name, file) => onTouch(await visit(name), path.resolve(cwd, file)),
    async account(name) {
      const { account, treeBelow } = await import("./account.js");
      const made = await visit(name);
      tree ??= treeBelow(scene);
      return account(name, made, await tree);
    },
    async textOf(file) {
      const read = await reader.read(path.resolve(cwd, file));
      return read.ok ? read.text : undefined;
    },
  };
}

async function onTouch(visit: Visit, file: string): Promise<AgentSource[]> {
  const { profile, look, scene } = visit;
  const { cwd, reader } = look;
  if (!profile.onTouch || !isInside(cwd, file)) return [];
  const found = await reader.files.stat(file, { signal: reader.signal });
  const last = file === cwd || (found.ok && found.kind === "directory") ? file : path.dirname(file);
  const start = await loadAtStart(visit);
  const below: Loading[] = [];
  for (const directory of ancestors(last, cwd).slice(1)) below.push(await loadBelow(visit, start, directory));
  const matching = [start, ...below]
    .flatMap(({ scoped }) => scoped)
    .filter(({ directory, content }) => {
      // The user's own rules hold in every project.
      const base = isInside(directory, file) ? directory : scene.cwd;
      return globMatcher(content.scope?.globs ?? [])(relativePath(base, file));
    });
  const sources = [...below.flatMap((loading) => loading.sources), ...(await gather(look, matching)).sources];
  const seen = new Set(start.sources.map((source) => source.path));
  return sources.filter((source) => !seen.has(source.path) && seen.add(source.path));
}
