import { writeFile } from "node:fs/promises";
import { transform } from "esbuild";
import { defineConfig } from "tsup";

/**
 * Node starts CommonJS several milliseconds sooner, but esbuild splits only ES modules.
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
  return { code: converted.code.replace(/^(?:#!.*\n)?/, (shebang) => `${shebang}"use strict";${url}`) };
}

export default defineConfig({
  entry: ["src/bin.ts"],
  format: "esm",
  target: "node20.19",
  noExternal: [/.*/],
  splitting: true,
  minify: true,
  clean: true,
  removeNodeProtocol: false,
  tsconfig: "../../tsconfig.json",
  plugins: [{ name: "to-commonjs", renderChunk: toCommonJs }],
  onSuccess: () => writeFile("dist/package.json", '{ "type": "commonjs" }\n'),
});
