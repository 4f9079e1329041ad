import path from "node:path";
import { defineConfig } from "vitest/config";

const root = path.resolve(import.meta.dirname, "../..");

export default defineConfig({
  resolve: {
    alias: [
      { find: "@briefkit/testing", replacement: path.join(root, "tooling/testing/index.ts") },
      { find: /^@briefkit\/([\w-]+)$/, replacement: path.join(root, "packages/$1/src/index.ts") },
      {
        find: /^@briefkit\/([\w-]+)\/internal$/,
        replacement: path.join(root, "packages/$1/src/internal.ts"),
      },
    ],
  },
  test: {
    root,
    include: ["{packages,apps,tooling}/**/*.test.ts"],
    setupFiles: ["tooling/testing/setup.ts"],
    testTimeout: 120_000,
    hookTimeout: 120_000,
  },
});
