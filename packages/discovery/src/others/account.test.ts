import path from "node:path";
import { link, makeTree, savedForms } from "@briefkit/testing";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { AGENT_NAMES, type AgentsOptions, openAgents } from "../index.js";

type Entries = NonNullable<Parameters<typeof makeTree>[0]>;

/** Keys are paths in a git project; `../home` is the user's directory. */
async function open(entries: Entries, { cwd = ".", env, ...options }: Partial<AgentsOptions> = {}) {
  const inRepo = Object.entries({ ".git/": "", [`${cwd}/`]: "", ...entries }).map(([name, entry]) => [
    `repo/${name}`,
    entry,
  ]);
  const top = makeTree(Object.fromEntries(inRepo));
  return openAgents({
    cwd: path.join(top, "repo", cwd),
    env: { HOME: path.join(top, "home"), ...env },
    ...options,
  });
}

async function see(agent: string, entries: Entries, options?: Partial<AgentsOptions>) {
  const account = await (await open(entries, options)).account(agent);
  return {
    ...account,
    loaded: account.sources.map((source) => source.path),
    fates: Object.fromEntries(account.skipped.map((file) => [file.path, file.status])),
    lost: account.skipped.filter((file) => file.lost).map((file) => file.path),
    codes: account.notices.map((notice) => notice.code),
  };
}

describe("Codex", () => {
  test("spends 32 KiB root first, in bytes, and deeper files get what is left", async () => {
    const root = `${"я".repeat(16_000)}\n`;
    const { sources, fates } = await see(
      "codex",
      {
        "AGENTS.md": root,
        "a/AGENTS.md": `${"x".repeat(1000)}\n## Deploy\nCarefully.`,
        "a/b/AGENTS.md": "Near.",
      },
      { cwd: "a/b" },
    );
    expect(sources[0]?.cut).toBeUndefined();
    expect(sources[1]?.cut).toMatchObject({
      sent: "x".repeat(767),
      omitted: { fromLine: 1, toLine: 3, headings: ["Deploy"] },
    });
    expect(fates).toEqual({ "AGENTS.md": "dropped" });
  });

  test("carriage returns use up its budget, and the user's file does not", async () => {
    const { sources } = await see("codex", {
      "AGENTS.md": "ab\r\n".repeat(9000),
      "../home/.codex/AGENTS.md": "y".repeat(40_000),
    });
    expect(sources.map(({ origin, cut }) => [origin, cut?.omitted.fromLine])).toEqual([
      ["user", undefined],
      ["project", 8193],
    ]);
  });

  test("an empty override hides AGENTS.md, and the fix names it", async () => {
    const { loaded, skipped } = await see("codex", { "AGENTS.override.md": "", "AGENTS.md": "Rules." });
    expect(loaded).toEqual([]);
    expect(skipped).toContainEqual(
      expect.objectContaining({ status: "shadowed", lost: true, fix: "Delete AGENTS.override.md." }),
    );
  });

  test("CODEX_HOME moves its directory", async () => {
    expect(
      (await see("codex", { "../work/AGENTS.md": "Mine." }, { env: { CODEX_HOME: "../work" } })).loaded,
    ).toEqual(["../work/AGENTS.md"]);
  });

  test("broken settings give the defaults, and are not quoted", async () => {
    const seen = await see("codex", {
      "AGENTS.md": "Rules.",
      "../home/.codex/config.toml": "project_doc_max_bytes = hunter2",
    });
    expect([seen.loaded, seen.codes]).toEqual([["AGENTS.md"], ["agent-settings"]]);
    expect(JSON.stringify(seen)).not.toContain("hunter2");
  });
});

describe("Claude Code", () => {
  test("drops the root's import when started below it", async () => {
    const seen = await see("claude", { "CLAUDE.md": "@AGENTS.md", "AGENTS.md": "Rules." }, { cwd: "api" });
    expect([seen.loaded, seen.lost]).toEqual([["../CLAUDE.md"], ["../AGENTS.md"]]);
  });

  test("removes block comments, but not from code", async () => {
    const { sources } = await see("claude", { "CLAUDE.md": "One\n<!-- a\nb -->\n```\n<!-- c -->\n```" });
    expect(sources[0]?.text).toBe("One\n\n\n```\n<!-- c -->\n```");
  });

  test("skips a file over 4 MiB whole", async () => {
    expect((await see("claude", { "CLAUDE.md": "x".repeat(4_194_305) })).fates).toEqual({
      "CLAUDE.md": "dropped",
    });
  });

  test("a CLAUDE.md at the root switches nested AGENTS.md files off", async () => {
    const { fates } = await see("claude", { "CLAUDE.md": "Root.", "a/AGENTS.md": "A.", "b/CLAUDE.md": "B." });
    expect(fates).toEqual({ "a/AGENTS.md": "shadowed", "b/CLAUDE.md": "deferred" });
  });

  test("a scoped rule arrives only for a matching path", async () => {
    const agents = await open({ ".claude/rules/ts.md": "---\npaths: *.ts\n---\nNo any." });
    expect(await agents.onTouch("claude", "src/a.ts")).toMatchObject([{ text: "No any." }]);
    expect(await agents.onTouch("claude", "src/a.py")).toEqual([]);
  });
});

test("Gemini CLI takes more names from settings with comments, and mangles prose with @", async () => {
  const settings =
    '{\n// ours\n"$schema": "https://example.com", "context": { "fileName": ["AGENTS.md",] } }';
  const seen = await see("gemini", {
    ".gemini/settings.json": settings,
    "AGENTS.md": "Use @types/node here.",
    "GEMINI.md": "G.",
  });
  expect([seen.loaded, seen.codes]).toEqual([["AGENTS.md", "GEMINI.md"], ["import-mangled"]]);
});

test("Copilot sends a file again when another imports it", async () => {
  const { sources } = await see("copilot", { "AGENTS.md": "Rules.", "CLAUDE.md": "@AGENTS.md" });
  expect(sources.map(({ copies }) => copies)).toEqual([2, undefined]);
});

test.each([
  ["alwaysApply: true", undefined],
  ['alwaysApply: "true"', "deferred"],
  ["alwaysApply: True", "deferred"],
  ["globs: *.ts, *.{js,jsx}", "deferred"],
  ['globs: "*.ts"', "deferred"],
  ['globs:\n  - "*.ts"', "deferred"],
  ['globs: ["*.ts"]', "out-of-scope"],
  ['globs: "*.ts", "*.js"', "out-of-scope"],
])("Cursor reads %j by line", async (frontmatter, status) => {
  const { fates } = await see("cursor", {
    ".cursor/rules/a.mdc": `---\n${frontmatter}\n---\nRule.`,
    ".cursor/rules/b.mdc": "Bare.",
  });
  expect(fates).toEqual({ ".cursor/rules/a.mdc": status, ".cursor/rules/b.mdc": "unsupported" });
});

describe("Hermes Agent", () => {
  test("loads every Cursor rule, follows no import, and skips UTF-16", async () => {
    const seen = await see("hermes", {
      "AGENTS.md": Buffer.from("\ufeffRules.", "utf16le"),
      ".cursor/rules/a.mdc": "---\nglobs: *.ts\n---\nSee @more.md",
      "more.md": "More.",
    });
    expect([seen.loaded, seen.fates]).toEqual([[".cursor/rules/a.mdc"], { "AGENTS.md": "unreadable" }]);
  });

  test("caps the whole chain again, which erases a file in its middle", async () => {
    const entries = {
      "AGENTS.md": "r".repeat(900),
      "a/AGENTS.md": "Middle.",
      "a/b/AGENTS.md": "n".repeat(900),
    };
    const { sources, fates } = await see("hermes", entries, { cwd: "a/b", maxFileChars: 1000 });
    expect([sources.map(({ cut }) => cut?.sent.length), fates]).toEqual([
      [700, 200],
      { "../AGENTS.md": "dropped" },
    ]);
  });
});

test.each([
  ["claude", { "CLAUDE.md": "@.env" }, ".env"],
  ["codex", { "AGENTS.md": link(".env") }, "AGENTS.md"],
  ["codex", { "AGENTS.md": link("../private.md") }, "AGENTS.md"],
  ["pi", { "../AGENTS.md": link("private.txt") }, "../AGENTS.md"],
  ["claude", { "../home/.claude/CLAUDE.md": "@~/.ssh/id_rsa" }, "../home/.ssh/id_rsa"],
  ["opencode", { "opencode.json": '{"instructions": [".env", "x/../../private.md"]}', "x/": "" }, ".env"],
])("what %s would read of a secret is reported and not read: %j", async (agent, entries, denied) => {
  const secrets = [".env", "../private.md", "../private.txt", "../home/.ssh/id_rsa"].map((name) => [
    name,
    "hunter2",
  ]);
  const agents = await open({ ...Object.fromEntries(secrets), ...entries });
  const account = await agents.account(agent);
  expect(account.notices).toContainEqual(
    expect.objectContaining({
      code: "denied",
      path: denied,
      message: expect.stringContaining("would reach"),
    }),
  );
  expect(JSON.stringify(account)).not.toContain("hunter2");
  expect(await agents.textOf(denied)).toBeUndefined();
});

test("a twin, a link, a pointer or a page about agents is no loss", async () => {
  const entries = {
    "AGENTS.md": "Rules.",
    "CLAUDE.md": link("AGENTS.md"),
    "GEMINI.md": "See AGENTS.md.",
    ".cursorrules": "Other.",
    "docs/agents.md": "A page.",
  };
  expect((await see("codex", entries)).lost).toEqual([".cursorrules"]);
});

test("a caller's paths stand in for the walk", async () => {
  const { fates } = await see(
    "claude",
    { "a/CLAUDE.md": "A.", "b/CLAUDE.md": "B." },
    { paths: ["a/CLAUDE.md", "a/x.ts"] },
  );
  expect(fates).toEqual({ "a/CLAUDE.md": "deferred" });
});

test("settings and rules give the same result however they are saved", async () => {
  const rules = savedForms('---\npaths:\n  - "*.ts"\n---\nRule.\n').map(([, bytes]) => bytes);
  const settings = savedForms('{"claudeMdExcludes":\n["**/CLAUDE.md"]}\n').map(([, bytes]) => bytes);
  for (const [index, rule] of rules.entries()) {
    const entries = {
      ".claude/rules/a.md": rule,
      ".claude/settings.json": settings[index] ?? "",
      "CLAUDE.md": "Out.",
    };
    expect((await see("claude", entries)).fates).toEqual({
      ".claude/rules/a.md": "deferred",
      "CLAUDE.md": "out-of-scope",
    });
  }
});

test("an unknown agent is an error that lists the known ones", async () => {
  await expect((await open({})).account("constructor")).rejects.toMatchObject({ code: "unknown-agent" });
});

test("every file of a project gets exactly one fate from every agent", async () => {
  const names = [
    "AGENTS.md",
    "AGENTS.override.md",
    "CLAUDE.md",
    "GEMINI.md",
    ".cursorrules",
    ".claude/rules/a.md",
  ];
  const files = ["", "a/", "a/b/"].flatMap((directory) => names.map((name) => directory + name));
  const texts = fc.constantFrom("", "Same.", "@AGENTS.md", "Other.", "---\npaths: x\n---\nRule.");
  const property = fc.asyncProperty(fc.dictionary(fc.constantFrom(...files), texts), async (entries) => {
    const agents = await open(entries, { cwd: "a" });
    const expected = Object.keys(entries)
      .map((file) => path.posix.relative("a", file))
      .sort();
    for (const name of AGENT_NAMES) {
      const { sources, skipped } = await agents.account(name);
      const found = [...sources, ...skipped]
        .map((file) => file.path)
        .filter((file) => !file.startsWith("../../"));
      expect(found.sort(), name).toEqual(expected);
    }
  });
  await fc.assert(property, { numRuns: 20 });
});
