import path from "node:path";
import { fifo, link, makeTree, savedForms } from "@briefkit/testing";
import { expect, test } from "vitest";
import { loadSkills, readSkill } from "./index.js";

const skill = (name: string, more = "") =>
  `---\nname: ${name}\ndescription: Does ${name}\n${more}---\n\nBody of ${name}\n`;

async function load(tree: Parameters<typeof makeTree>[0], options = {}) {
  const homeDir = makeTree(tree);
  const loaded = await loadSkills({ homeDir, ...options });
  const fates = Object.fromEntries(
    loaded.skipped.map((file) => [path.relative(homeDir, file.path), file.status]),
  );
  return { ...loaded, fates, names: loaded.skills.map(({ category, name }) => `${category}:${name}`) };
}

test("a home without skills has nothing to report", async () => {
  expect(await loadSkills({ homeDir: makeTree() })).toEqual({ skills: [], skipped: [], notices: [] });
});

test("sorts by category and name, and passes over what is not a skill", async () => {
  const { names, notices } = await load({
    "skills/ops/k8s/b/SKILL.md": skill("b"),
    "skills/z/SKILL.md": skill("a"),
    "skills/y/skill.md": skill("c"),
    "skills/z/inner/SKILL.md": skill("inner"),
    "skills/z/templates/SKILL.md": skill("sample"),
    "skills/.hub/q/SKILL.md": skill("quarantined"),
    "skills/y/node_modules/p/SKILL.md": skill("dependency"),
  });
  expect([names, notices]).toEqual([["general:a", "general:c", "ops/k8s:b", "z:inner"], []]);
});

test.each(
  savedForms("---\nname: a\ndescription: >\n  Use when: x,\n  or y\nmetadata:\n  name: other\n---\nBody\n"),
)("reads a file saved %s", async (_, bytes) => {
  const { skills } = await load({ "skills/a/SKILL.md": bytes });
  expect(skills).toMatchObject([{ name: "a", description: "Use when: x, or y" }]);
  expect((await readSkill({ skills, name: "a" })).text).toBe("Body");
});

test("without frontmatter, the folder and the first prose stand in", async () => {
  const { skills } = await load({ "skills/pdf/SKILL.md": "<!-- licence -->\n# PDF\n\nFills in forms.\n" });
  expect(skills).toMatchObject([{ name: "pdf", description: "Fills in forms." }]);
});

test("gives every skill that is left out a reason, and warns of a loss", async () => {
  const { names, fates, notices } = await load(
    {
      "skills/a/SKILL.md": skill("a", "platforms: [macos, linux] # not Windows\n"),
      "skills/b/SKILL.md": skill("b"),
      "skills/win/SKILL.md": skill("win", "platforms:\n  - windows\n"),
      "skills/off/SKILL.md": skill("Off"),
      "skills/pipe/SKILL.md": fifo,
      "skills/blank/SKILL.md": "",
      "skills/leak/SKILL.md": link("../../.env"),
      ".env": "KEY=1",
      "more/a/SKILL.md": skill("a"),
      "more/b/SKILL.md": skill("b"),
    },
    { platform: "darwin", disabled: ["off"], externalDirs: ["more", "typo"] },
  );
  expect(names).toEqual(["general:a", "general:b"]);
  expect(fates).toEqual({
    "skills/win/SKILL.md": "out-of-scope",
    "skills/off/SKILL.md": "out-of-scope",
    "skills/pipe/SKILL.md": "unreadable",
    "skills/blank/SKILL.md": "empty",
    "skills/leak/SKILL.md": "denied",
    "more/a/SKILL.md": "shadowed",
    "more/b/SKILL.md": "duplicate",
  });
  expect(notices.map(({ code }) => code)).toEqual([
    "skill-denied",
    "skill-unreadable",
    "skill-shadowed",
    "skills-folder-missing",
  ]);
});

test("follows links, once, and reports a broken one", async () => {
  const { names, fates } = await load(
    {
      "repo/a/SKILL.md": skill("a"),
      "repo/a/up": link("../../skills"),
      "skills/a": link("../repo/a"),
      "skills/gone": link("nowhere"),
    },
    { externalDirs: ["repo"] },
  );
  expect([names, fates]).toEqual([["general:a"], { "skills/gone": "unreadable" }]);
});

test("reads a body or a supporting file, and nothing outside the skill", async () => {
  const { skills } = await load({
    "skills/pdf/SKILL.md": skill("pdf"),
    "skills/pdf/references/api.md": "API",
    "skills/pdf/out": link("../../notes"),
    "skills/pdf/.env": "KEY=1",
    notes: "private",
  });
  const read = (file?: string) => readSkill({ skills, name: "PDF", file });
  expect(await read()).toMatchObject({ text: "Body of pdf", firstLine: 6, origin: "project" });
  expect((await read("references/api.md")).text).toBe("API");
  for (const file of ["../../notes", "out", skills[0]?.path.replace(/skills.*/, "notes")]) {
    await expect(read(file)).rejects.toMatchObject({ code: "outside" });
  }
  await expect(read(".env")).rejects.toMatchObject({ code: "denied" });
  await expect(read("none.md")).rejects.toMatchObject({ code: "missing" });
  await expect(readSkill({ skills, name: "pfd" })).rejects.toMatchObject({ fix: "Did you mean pdf?" });
});
