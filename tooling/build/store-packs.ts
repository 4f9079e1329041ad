import fs from "node:fs";
import path from "node:path";
import { buildSync, type Plugin } from "esbuild";
import { asAscii } from "./ascii.js";
import { contentHash } from "./content-hash.js";

const PACK_MODULES = /(?:scanner.src.packs.(?:core|strict)|rules-\w+.src.pack)\.ts$/;

interface Pack {
  lists?: object;
  rules: { examples: object }[];
}

/** Moves the default rule packs out of the bundle and into JSON files, for apps/cli/src/stored-pack.ts to read. */
export function storePacks(outDir: string): Plugin {
  function store(data: unknown): string {
    const json = asAscii(JSON.stringify(data));
    const name = `pack-${contentHash(json)}.json`;
    fs.mkdirSync(outDir, { recursive: true });
    fs.writeFileSync(path.join(outDir, name), json);
    return name;
  }

  function standIn([name, { lists, rules, ...head }]: [string, Pack]): string {
    const body = store({ lists, rules: rules.map((rule) => ({ ...rule, examples: null })) });
    const args = [head, body, store(rules.map((rule) => rule.examples))].map((arg) => JSON.stringify(arg));
    return `export const ${name} = storedPack(${args.join(", ")});`;
  }

  return {
    name: "store-packs",
    setup(bundler) {
      bundler.onLoad({ filter: PACK_MODULES }, ({ path: file }) => ({
        contents: ['import { storedPack } from "./stored-pack.ts";', ...packsIn(file).map(standIn)].join(
          "\n",
        ),
        resolveDir: "src",
      }));
    },
  };
}

function packsIn(file: string): [string, Pack][] {
  const { outputFiles } = buildSync({ entryPoints: [file], bundle: true, format: "cjs", write: false });
  const module = { exports: {} };
  new Function("module", outputFiles[0]?.text ?? "")(module);
  return Object.entries(module.exports);
}
