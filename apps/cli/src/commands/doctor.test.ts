import { makeTree, readTree, runCli } from "@briefkit/testing";
import { expect, test } from "vitest";

const GOOD = "# Shop\n\nRun `make test`. Never edit the schema.\n";
const stale = (more = {}) =>
  makeTree({
    ".git/": "",
    "AGENTS.md": `${GOOD}Login is in \`src/auth.ts\`.\n`,
    "src/core/auth.ts": "",
    ...more,
  });

test("prints each problem with its place, reason and fix, and exits with 1", async () => {
  expect(await runCli(["doctor", stale()])).toEqual({
    code: 1,
    stderr: "",
    stdout:
      "AGENTS.md:4  warning  dead-path\n    src/auth.ts does not exist\n    It is probably src/core/auth.ts now.\n\n1 warning in 1 file.\n",
  });
});

test("suggestions, a clean project and an empty one exit with 0", async () => {
  const run = (text?: string) => runCli(["doctor", makeTree(text ? { "AGENTS.md": text } : {})]);
  expect(await run(`${GOOD}Write clean code.`)).toMatchObject({
    code: 0,
    stdout: expect.stringContaining("1 suggestion"),
  });
  expect(await run(GOOD)).toMatchObject({ code: 0, stdout: "No problems in 1 file.\n" });
  expect(await run()).toMatchObject({ code: 0, stdout: expect.stringContaining("Start with an AGENTS.md") });
});

test("prints JSON, SARIF and annotations", async () => {
  const cwd = stale();
  const as = async (format: string) => (await runCli(["doctor", "--format", format], { cwd })).stdout;
  const fields = { check: "dead-path", severity: "warning", path: "AGENTS.md", line: 4 };
  expect(JSON.parse(await as("json")).problems).toEqual([
    { ...fields, message: expect.any(String), fix: expect.any(String) },
  ]);
  expect(JSON.parse(await as("sarif")).runs[0].results).toMatchObject([
    { ruleId: "dead-path", level: "warning" },
  ]);
  expect(await as("github")).toMatch(
    /^::warning file=AGENTS.md,line=4.*::src\/auth.ts does not exist\. It is probably.*\n$/,
  );
});

test("a flag or the home switches a check off, and the repository cannot", async () => {
  const config = "briefkit:\n  doctor:\n    disable: [dead-path, dead-pth]\n";
  const cwd = stale({ "config.yaml": config, ".hermes/config.yaml": config });
  expect((await runCli(["doctor"], { cwd })).code).toBe(1);
  expect((await runCli(["doctor", "--disable", "tutorial,dead-path"], { cwd })).code).toBe(0);
  const fromHome = await runCli(["doctor"], { cwd, home: makeTree({ "config.yaml": config }) });
  expect(fromHome).toMatchObject({ code: 0, stderr: expect.stringContaining('no check "dead-pth"') });
  const mistyped = await runCli(["doctor", "--disable", "dead-pth"], { cwd });
  expect(mistyped).toMatchObject({ code: 2, stderr: expect.stringContaining("Did you mean dead-path?") });
});

test("--fix shows its diff, and a second run changes nothing", async () => {
  const cwd = makeTree({ "AGENTS.md": GOOD, ".cursorrules": "Keep each function under fifty lines.\n" });
  expect(await runCli(["doctor", "--fix"], { cwd })).toMatchObject({
    code: 0,
    stdout: expect.stringMatching(
      /^--- a\/AGENTS.md\n\+\+\+ b\/AGENTS.md\n.*\+@.cursorrules\n\nChanged 1 file/s,
    ),
  });
  const fixed = readTree(cwd);
  expect(JSON.parse((await runCli(["doctor", "--fix", "--json"], { cwd })).stdout).changes).toEqual([]);
  expect(readTree(cwd)).toEqual(fixed);
});

test.skipIf(process.platform === "win32")(
  "control characters from files never reach the terminal",
  async () => {
    const cwd = makeTree({
      "a\x1b[2J/AGENTS.md": "Write clean code \x1b[31m.\n",
      "a\x1b[2J/CLAUDE.md": "Use tabs.\n",
    });
    const { stdout, stderr } = await runCli(["doctor", "--fix"], { cwd });
    expect(stdout).toContain("<U+001B>");
    expect(stdout + stderr).not.toContain("\x1b");
  },
);

test("a broken prefill file is a notice, and a missing directory an error", async () => {
  const home = makeTree({ "config.yaml": "prefill_messages_file: prefill.json", "prefill.json": "[{" });
  expect((await runCli(["doctor"], { home })).stderr).toContain("prefill.json: is not valid JSON");
  expect(await runCli(["doctor", "nowhere"])).toMatchObject({
    code: 2,
    stderr: expect.stringContaining("nowhere"),
  });
});
