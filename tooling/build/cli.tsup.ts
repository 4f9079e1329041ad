import { defineConfig } from "tsup";
import { finishCli } from "./finish-cli.js";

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
  onSuccess: () => finishCli("dist"),
});
