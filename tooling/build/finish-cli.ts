import fs from "node:fs";
import path from "node:path";
import { build, type Metafile, type Plugin, transform } from "esbuild";
import { asAscii } from "./ascii.js";
import { contentHash } from "./content-hash.js";
import { bundledLicences } from "./licences.js";
import { warmUp } from "./warm-up.js";

// CommonJS starts sooner, but esbuild splits only ES modules, and tsup's own conversion breaks minified classes.
const COMMON_JS = {
  format: "cjs",
  minify: true,
  target: "node20.19",
  supported: { "dynamic-import": false },
  define: { "import.meta.url": "__moduleUrl" },
} as const;

/** Turns the bundled chunks into the command: adds the launcher, joins the hot chunks and compiles them. */
export async function finishCli(outDir: string): Promise<void> {
  const at = (name: string): string => path.resolve(outDir, name);
  const metafile = JSON.parse(fs.readFileSync(at("metafile-esm.json"), "utf8")) as Metafile;
  const chunks = fs.readdirSync(outDir).filter((name) => name.endsWith(".js"));
  const modules = new Map(chunks.map((name) => [`./${name}`, fs.readFileSync(at(name), "utf8")]));
  for (const [name, code] of modules)
    fs.writeFileSync(at(name), withPrelude((await transform(code, COMMON_JS)).code));
  fs.rmSync(at("metafile-esm.json"));
  fs.writeFileSync(at("package.json"), '{ "type": "commonjs" }\n');
  fs.writeFileSync(at("THIRD-PARTY-LICENCES.txt"), bundledLicences(metafile));

  function writeLauncher(hotCode: string): void {
    const launcher = fs.readFileSync(at("../launcher.cjs"), "utf8");
    fs.writeFileSync(at("bin.js"), launcher.replace("HOT_HASH", contentHash(hotCode)), { mode: 0o755 });
    fs.writeFileSync(at("hot.js"), hotCode);
  }

  writeLauncher("() => {}");
  const recordings = warmUp(at("bin.js"));
  const hot = [...new Set(recordings.flatMap((recording) => recording.chunks))].sort();
  const libraries = hot
    .flatMap((name) => Object.keys(metafile.outputs[path.posix.join(outDir, name)]?.inputs ?? {}))
    .filter((input) => input.includes("node_modules") && !input.includes("/tsup/"));
  if (libraries.length > 0) throw new Error(`every run of the command would load ${libraries[0]}`);
  const exportsOf = (name: string): string[] =>
    metafile.outputs[path.posix.join(outDir, name)]?.exports ?? [];
  writeLauncher(await joinChunks(hot, modules, exportsOf));
  for (const name of hot) fs.rmSync(at(name));
  for (const { cachePath } of recordings) fs.rmSync(cachePath, { force: true });
  warmUp(at("bin.js"));
}

function withPrelude(code: string): string {
  const url = code.includes("__moduleUrl")
    ? 'const __moduleUrl=require("node:url").pathToFileURL(__filename).href;'
    : "";
  return `"use strict";${url}${code}`;
}

/** One function that runs the chunks in one scope, and registers a way to get each one's exports. */
async function joinChunks(
  names: string[],
  modules: Map<string, string>,
  exportsOf: (name: string) => string[],
): Promise<string> {
  const entry = names.map((name, index) => {
    const list = (joint: string): string =>
      exportsOf(name)
        .map((key) => `${key}${joint}c${index}_${key}`)
        .join(",");
    return `import {${list(" as ")}} from "${name}"; hot["${name}"] = () => ({${list(":")}});`;
  });
  const fromMemory: Plugin = {
    name: "chunks",
    setup(bundler) {
      bundler.onResolve({ filter: /./ }, ({ path: name, kind }) =>
        kind === "import-statement" ? { path: name, namespace: "chunk" } : { external: true },
      );
      bundler.onLoad({ filter: /./, namespace: "chunk" }, ({ path: name }) => ({
        contents: modules.get(name) ?? builtinFacade(name),
      }));
    },
  };
  const stdin = { contents: entry.join("\n") };
  const { outputFiles } = await build({
    ...COMMON_JS,
    stdin,
    bundle: true,
    write: false,
    plugins: [fromMemory],
  });
  // esbuild has escaped all but the regular expressions, where an escape means the same.
  const code = asAscii(outputFiles[0]?.text ?? "");
  return `(function(hot,require,__filename){${withPrelude(code)}\n})`;
}

/** esbuild would copy all of a built-in module's properties for each file that imports it. */
function builtinFacade(name: string): string {
  const named = Object.keys(process.getBuiltinModule(name) ?? {}).map(
    (key) => `export const ${key} = /* @__PURE__ */ (() => builtin.${key})();`,
  );
  return [`const builtin = require("${name}"); export default builtin;`, ...named].join("\n");
}
