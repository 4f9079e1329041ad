import path from "node:path";
import type { Plugin } from "esbuild";
import { defineConfig } from "tsup";
import { finishCli } from "./finish-cli.js";
import { storePacks } from "./store-packs.js";

const quickPath: Plugin = {
  name: "quick-path",
  setup(bundler) {
    const file = path.resolve("src/quick-path.ts");
    bundler.onResolve({ filter: /^node:path$/ }, ({ importer }) =>
      importer === file || importer.includes("node_modules") ? undefined : { path: file },
    );
  },
};

export default defineConfig({
  entry: ["src/start.ts"],
  format: "esm",
  target: "node20.19",
  noExternal: [/.*/],
  splitting: true,
  minify: true,
  clean: true,
  metafile: true,
  removeNodeProtocol: false,
  tsconfig: "../../tsconfig.json",
  esbuildPlugins: [quickPath, storePacks("dist")],
  onSuccess: () => finishCli("dist"),
});
