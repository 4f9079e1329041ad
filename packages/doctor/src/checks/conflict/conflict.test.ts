import { describe, expect, test } from "vitest";
import { diagnose } from "../../diagnose.js";
import { found, project, TOKEN } from "../../testing/examples.js";

describe("conflict", () => {
  const between = (outer: string, inner: string) =>
    found("conflict", { "AGENTS.md": outer, "web/AGENTS.md": inner });

  test.each([
    ["Always use semicolons.", "- **Never** use semicolons"],
    ["Never use default exports.", "Use default exports."],
    [
      "You must run the tests before committing.",
      "Do not run tests before committing, because they are slow.",
    ],
    ["Always use tabs for indentation.", "Never use tabs."],
    ["Always use tabs.", "Always use spaces for indentation."],
    ["Never use default exports.", "Always use default exports in this directory."],
    ["Always use the ORM for queries.", "Never use the ORM."],
    ["Always commit lock files.", "Never commit lock files here."],
    ["Always: use classes", "In this package, never, ever use a class."],
    ["Always follow PEP 8.", "Never follow PEP 8."],
    ["Always use `any`.", "Never use `any`."],
    ["始终使用分号。", "不要使用分号。"],
    ["Всегда используйте точку с запятой.", "Никогда не используйте точку с запятой."],
  ])("%j against %j", async (outer, inner) => {
    expect(await between(outer, inner)).toMatchObject([
      {
        path: "web/AGENTS.md",
        severity: "warning",
        message: expect.stringContaining("contradicts AGENTS.md:1"),
      },
    ]);
  });

  test.each([
    ["Always use pnpm.", "Never use npm."],
    ["Always use mocks.", "Never use mocks in end-to-end tests."],
    ["Always run the tests.", "Never skip the tests."],
    ["Always commit.", "Never commit unless you are asked."],
    ["Never use tabs.", "## Don't\n- Use tabs"],
    ["Use tabs for Makefiles.", "Use spaces for Python."],
    ["Never use tabs.", "```\nAlways use tabs.\n```"],
  ])("%j agrees with %j", async (outer, inner) => {
    expect(await between(outer, inner)).toEqual([]);
  });

  test.each([
    ["## Always\n- Use semicolons", "## Never\n- Use semicolons"],
    ["Do:\n- Commit lock files", "Don't:\n\n- Commit lock files"],
    ["**✅ Do**\n\n1. Squash commits", "## What not to do\n### Git\n- ❌ Squash commits"],
    ["- Never:\n  - mock the database", "- Do: mock the database"],
    ["## Never use classes", "You must always:\n- use classes"],
    ["## 必须\n- 使用分号", "## 禁止\n- 使用分号"],
  ])("reads the label of a list: %j against %j", async (outer, inner) => {
    expect(await between(outer, inner)).toMatchObject([{ severity: "warning" }]);
  });

  test.each([
    "## Do's and don'ts\n- Squash commits",
    "## Never\n- Force-push\n## Git\n- Squash commits",
    "## Never\n- Merge\n  - Squash commits",
    "Don't:\n- Merge\n\nDo:\n- Squash commits",
  ])("a label ends with its list: %j", async (inner) => {
    expect(await between("Always squash commits.", inner)).toEqual([]);
  });

  test("compares sibling directories, and files side by side", async () => {
    const [always, never] = ["Always use semicolons.", "Never use semicolons."];
    expect(await found("conflict", { "a/AGENTS.md": always, "b/AGENTS.md": never })).toHaveLength(1);
    expect(await found("conflict", { "AGENTS.md": always, "CLAUDE.md": never })).toMatchObject([
      { severity: "warning" },
    ]);
  });
});

test("override-not-ignored follows git's rules", async () => {
  const overrides = { "AGENTS.override.md": "Use tabs.", "db/AGENTS.override.md": "Use SQL." };
  expect(
    await found("override-not-ignored", { ...overrides, ".gitignore": "/AGENTS.override.md" }),
  ).toMatchObject([{ path: "db/AGENTS.override.md", fixable: true }]);
  expect(await found("override-not-ignored", { ...overrides, ".git/info/exclude": "*.override.md" })).toEqual(
    [],
  );
});

test.each([
  ["Be warm.\nRun `pnpm test` before each commit.", 1],
  ["Be warm.\nHandlers live in src/api/routes.ts.", 1],
  ["Be warm.\nThis project uses Postgres.", 1],
  ["Be warm and direct. Say so when you are unsure. Keep notes in ~/notes/today.md.", 0],
])("soul-project-rules in %j", async (soul, count) => {
  const problems = await found("soul-project-rules", {}, { homeFiles: { "SOUL.md": soul } });
  expect(problems).toMatchObject(Array(count).fill({ line: 2, severity: "warning" }));
});

test("a secret is reported, and no message holds it", async () => {
  const { problems } = await diagnose(
    project({
      "AGENTS.md": `# Keys\nAlways use ${TOKEN}.\nA sample is ghp_${"x".repeat(36)}.`,
      "db/AGENTS.md": `Never use ${TOKEN}.`,
      ".cursor/rules/a.mdc": `---\nglobs: ${TOKEN}\n---\nUse tabs.`,
    }).options,
  );
  const places = problems
    .filter(({ check }) => check === "secret")
    .map(({ path, line }) => `${path}:${line}`);
  expect(places).toEqual(["AGENTS.md:2", "db/AGENTS.md:1", ".cursor/rules/a.mdc:2"]);
  expect(problems.map(({ check }) => check)).toContain("dead-glob");
  expect(JSON.stringify(problems)).not.toContain(TOKEN.slice(4, 16));
});
