import { spawnSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { cliPath, makeTree } from "@briefkit/testing";
import { expect, test } from "vitest";

// The prefix of the AI SDK's error names, which minifying leaves alone.
const SDK_MARK = "vercel.ai.error";

test("build runs without the chunks that hold the model libraries, and chat does not", () => {
  const dist = path.dirname(cliPath);
  const names = fs.readdirSync(dist).filter((name) => /\.js(?:on)?$/.test(name));
  const texts = names.map((name) => [name, fs.readFileSync(path.join(dist, name), "utf8")]);
  const stripped = makeTree(Object.fromEntries(texts.filter(([, text]) => !text.includes(SDK_MARK))));
  const cwd = makeTree({ "AGENTS.md": "Use tabs." });
  const run = (...args: string[]) =>
    spawnSync(process.execPath, [path.join(stripped, "bin.js"), ...args], {
      cwd,
      env: { HOME: makeTree() },
      encoding: "utf8",
    });
  expect(run("build")).toMatchObject({ status: 0, stdout: expect.stringContaining("Use tabs.") });
  expect(run("chat", "-q", "Hi").stderr).toContain(stripped);
});
