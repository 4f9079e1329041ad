import { transform } from "esbuild";
import { defineConfig } from "tsup";
import { finishCli } from "./finish-cli.js";

/**
 * The launcher runs CommonJS, which starts sooner, but esbuild splits only ES modules.
 * tsup's own conversion breaks minified classes.
 */
async function toCommonJs(code: string): Promise<{ code: string }> {
  const converted = await transform(code, {
    format: "cjs",
    minify: true,
    target: "node20.19",
    supported: { "dynamic-import": false },
    define: { "import.meta.url": "__moduleUrl" },
  });
  const usesUrl = converted.code.includes("__moduleUrl");
  const url = usesUrl ? 'const __moduleUrl=require("node:url").pathToFileURL(__filename).href;' : "";
  return { code: `"use strict";${url}${converted.code}` };
}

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
  plugins: [{ name: "to-commonjs", renderChunk: toCommonJs }],
  onSuccess: async () => finishCli("dist"),
});
