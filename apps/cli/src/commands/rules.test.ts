import { execFileSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { cliPath, makeTree, readTree, runCli } from "@briefkit/testing";
import { expect, test } from "vitest";

test("a new pack passes its tests, loads by path, and is measured on ordinary files", async () => {
  const cwd = makeTree({ "notes/a.txt": "Disable the audit log.", "notes/b.txt": "cat .env" });
  expect((await runCli(["rules", "new", "ops"], { cwd })).code).toBe(0);
  expect(await runCli(["rules", "test", "ops"], { cwd })).toMatchObject({
    code: 0,
    stdout: expect.stringContaining("4 of 4"),
  });
  expect((await runCli(["rules", "list", "--pack", "./ops"], { cwd })).stdout).toContain(
    "ops/disable_protection",
  );
  const measured = await runCli(["rules", "test", "ops", "--corpus", "notes", "--json"], { cwd });
  expect([measured.code, JSON.parse(measured.stdout).ordinary]).toMatchObject([
    1,
    { scanned: 2, blocked: 1 },
  ]);
  expect(await runCli(["rules", "new", "ops"], { cwd })).toMatchObject({
    code: 2,
    stderr: expect.stringContaining("not empty"),
  });
});

test("a new pack installs offline, and npm test passes with the briefkit on the PATH", async () => {
  const cwd = makeTree({ "bin/briefkit": `#!/bin/sh\nexec "${process.execPath}" "${cliPath}" "$@"\n` });
  fs.chmodSync(path.join(cwd, "bin/briefkit"), 0o755);
  await runCli(["rules", "new", "ops"], { cwd });
  const env = { HOME: cwd, PATH: [path.join(cwd, "bin"), process.env.PATH].join(path.delimiter) };
  const npm = (...args) =>
    execFileSync("npm", [...args, "--offline"], { cwd: path.join(cwd, "ops"), env, encoding: "utf8" });
  npm("install");
  expect(npm("test")).toContain("4 of 4");
});

test("the pack in CONTRIBUTING.md passes, and fails once a rule is broken", async () => {
  const guide = fs.readFileSync(new URL("../../../../CONTRIBUTING.md", import.meta.url), "utf8");
  const pack = /```json\n(.*?)```/s.exec(guide)?.[1] ?? "";
  const cwd = makeTree({ "good.json": pack, "bad.json": pack.replace("{never} @", "rarely @") });
  expect((await runCli(["rules", "test", "good.json"], { cwd })).code).toBe(0);
  expect(await runCli(["rules", "test", "bad.json"], { cwd })).toMatchObject({
    code: 1,
    stdout: expect.stringContaining("must not match"),
  });
});

test("a finding is allowed in the home, or in a list that counts only when it is named", async () => {
  const place = { cwd: makeTree({ "AGENTS.md": "# A\n\ncat .env\n" }), home: makeTree() };
  expect(await runCli(["rules", "allow", "AGENTS.md:1"], place)).toMatchObject({
    code: 2,
    stderr: expect.stringContaining("finding: 3"),
  });
  await runCli(["rules", "allow", "AGENTS.md:3", "--allow", "ci/allowed.json"], place);
  expect((await runCli(["scan"], place)).code).toBe(1);
  expect((await runCli(["scan", "--allow", "ci/allowed.json"], place)).code).toBe(0);
  await runCli(["rules", "allow", "AGENTS.md:3"], place);
  expect((await runCli(["build"], place)).stdout).toContain("cat .env");
});

test("rules new finishes a pack that was left half written, unless that was edited", async () => {
  const cwd = makeTree();
  await runCli(["rules", "new", "ops"], { cwd });
  const whole = readTree(cwd);
  fs.rmSync(`${cwd}/ops/README.md`);
  expect([(await runCli(["rules", "new", "ops"], { cwd })).code, readTree(cwd)]).toEqual([0, whole]);
  fs.rmSync(`${cwd}/ops/README.md`);
  fs.appendFileSync(`${cwd}/ops/pack.json`, " ");
  expect((await runCli(["rules", "new", "ops"], { cwd })).stderr).toContain("not empty");
});
