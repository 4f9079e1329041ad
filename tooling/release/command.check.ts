import path from "node:path";
import { pathToFileURL } from "node:url";
import { git, makeTree } from "@briefkit/testing";
import { expect, test } from "vitest";
import { root } from "../checks/packages.mjs";
import { run } from "./run.js";

function buildWith(specifier: string) {
  const project = makeTree({
    "package.json": "{}",
    "AGENTS.md": "Use tabs.",
    "home/config.yaml": "model: {default: x}",
  });
  run(project, "npm", "install", "--no-audit", "--no-fund", specifier);
  return run(project, path.join(project, "node_modules/.bin/briefkit"), "build", "--home", "home");
}

test("the command installs from `npm pack` in a fresh clone", () => {
  const clone = makeTree();
  git(clone, "clone", root, ".");
  const tarball = run(clone, "npm", "pack", "--silent").trim();
  expect(buildWith(path.join(clone, tarball))).toContain("## AGENTS.md\n\nUse tabs.");
});

test("the command installs from a git URL", () => {
  expect(buildWith(`git+${pathToFileURL(root)}`)).toContain("## AGENTS.md\n\nUse tabs.");
});
