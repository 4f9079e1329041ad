import path from "node:path";
import { createFiles, type Files, isInside, userDirectory } from "@briefkit/files";
import type { OwnDirectory } from "../agents/rules.js";
import { ancestors, findProject } from "../project.js";
import type { Places } from "../reach.js";
import { createReader, type Reader } from "../reader.js";
import type { AgentsOptions } from "./types.js";

const MAX_FILES = 20_000;
const MARKDOWN = /\.mdc?$/i;

/** What is the same for every agent. */
export interface Scene {
  cwd: string;
  root: string;
  userDir: string | undefined;
  env: NonNullable<AgentsOptions["env"]>;
  /** Guarded access to the project alone. */
  files: Files;
  /** Reads above the project and in the user's directory too. */
  reader: Reader;
  places: Required<Places>;
  maxFileChars: number;
}

export async function sceneOf(options: AgentsOptions): Promise<Scene> {
  const { env = process.env, homes, signal, maxFileChars = 20_000 } = options;
  const project = options.files ? undefined : await findProject(options.cwd, { signal });
  const cwd = project?.cwd ?? options.cwd;
  const userDir = (process.platform === "win32" ? env.USERPROFILE : env.HOME) || userDirectory();
  const files = options.files ?? createFiles({ root: project?.root ?? cwd, homes, userDir });
  const { root } = files;
  const inGit = project?.inGit ?? (await files.stat(".git", { origin: "user", signal })).ok;

  function locate({ path: usual, movedBy = "" }: OwnDirectory): string | undefined {
    const place = env[movedBy] || usual;
    if (!place.startsWith("~")) return path.resolve(cwd, place);
    return userDir && path.join(userDir, place.slice(1));
  }

  const everywhere = widened(files, createFiles({ root: path.parse(root).root, homes, userDir }));
  const reader = createReader(everywhere, signal, { maxFiles: MAX_FILES, literal: true });
  const places = { chain: ancestors(cwd, root), above: ancestors(root).slice(0, -1), inGit, locate };
  return { cwd, root, userDir, env, files, reader, places, maxFileChars };
}

/** The project's paths keep their guard, so its links still lead nowhere else. The deny list holds for all. */
function widened(project: Files, outside: Files): Files {
  const guardOf = (file: string): Files => (isInside(project.root, file) ? project : outside);
  return {
    ...project,
    root: outside.root,
    async readText(file, options) {
      const guard = guardOf(file);
      // A folder above the project can be a stranger's too, as around a submodule.
      const target = guard === outside && MARKDOWN.test(file) ? await guard.stat(file, options) : undefined;
      if (!target?.ok || MARKDOWN.test(target.realPath)) return guard.readText(file, options);
      return {
        ok: false,
        code: "outside",
        reason: "links to a file that is not Markdown, outside the project",
      };
    },
    readBytes: (file, options) => guardOf(file).readBytes(file, options),
    list: (file, options) => guardOf(file).list(file, options),
    stat: (file, options) => guardOf(file).stat(file, options),
  };
}
