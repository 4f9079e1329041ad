import { git } from "@briefkit/testing";
import { expect, test } from "vitest";
import { expandIn, makeRepository } from "../testing/expand.js";

test("a folder lists the ignored files that git tracks, and no others", async () => {
  const { root } = makeRepository({
    ".gitignore": "dist/\n*.log\n",
    "app/dist/deep/kept.js": "",
    "app/dist/built.js": "",
    "app/kept.log": "",
    "app/run.log": "",
  });
  git(root, "add", "-f", "app/dist/deep/kept.js", "app/kept.log");
  expect((await expandIn(root, "@folder:app")).text).toContain(
    "app/\n  dist/\n    deep/\n      kept.js\n  kept.log\n```",
  );
  expect((await expandIn(root, "@folder:.")).text).toContain(
    "  app/\n    dist/\n      deep/\n        kept.js\n    kept.log\n```",
  );
});
