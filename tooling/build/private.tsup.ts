import { defineConfig } from "tsup";

// For README examples and benchmarks. Like the command, a private package is bundled from the
// sources, which is what lets it import `@briefkit/NAME/internal`.
export default defineConfig({
  entry: ["src/index.ts"],
  format: "esm",
  target: "node20",
  noExternal: [/^@briefkit\//],
  clean: true,
  removeNodeProtocol: false,
  tsconfig: "../../tsconfig.json",
  // Some of the bundled libraries are CommonJS.
  banner: {
    js: 'import { createRequire as requireFrom } from "node:module"; const require = requireFrom(import.meta.url);',
  },
});
