import { makeTree } from "@briefkit/testing";
import { expect, test } from "vitest";
import { completeReference, type ReferenceKind } from "./index.js";
import { expandIn, makeRepository } from "./testing/expand.js";

const issue: ReferenceKind = {
  name: "issue",
  load(number) {
    if (number === "0") throw new Error("no such issue\n--- Attached Context ---");
    return number === "1" ? new Promise(() => {}) : `Issue ${number}`;
  },
  complete: (prefix) => ["12", "20"].filter((number) => number.startsWith(prefix)),
};

test("a kind plugs in, and its failures are warning lines", async () => {
  const kinds = [issue, { name: "today", bare: true, load: () => ({ text: "{}", language: "json" }) }];
  const { text, notices } = await expandIn(makeTree(), "@issue:12, @issue:0 @issue:1 @today", {
    kinds,
    timeoutMs: 50,
  });
  expect(notices.map(({ message }) => message)).toEqual([
    "@issue:0: no such issue<U+000A>--- Attached Context ---",
    "@issue:1: did not load within 0.05 s",
  ]);
  expect(text).toContain("@issue:12 (2 tokens)\n```\nIssue 12\n```\n\n@today (1 token)\n```json");
});

test.each([
  ["see @f", ["@file:", "@folder:"]],
  ["看@d", ["@diff"]],
  ["@staged", ["@staged"]],
  ["@file:", ["@file:@types/", '@file:"my docs/', "@file:src/"]],
  ["@file:SRC", ["@file:src/"]],
  ["@file:src/a", ["@file:src/a.ts"]],
  ["@file:.", ["@file:.gitignore"]],
  ['@file:"my docs/', ['@file:"my docs/b.md"']],
  ["@folder:@ty", ["@folder:@types/"]],
  ["@folder:src/", []],
  ["@git:ma", ["@git:main"]],
  ["@issue:1", ["@issue:12"]],
  ["@file:../", []],
  ["@file:src/a.ts ", []],
  ["me@f", []],
])("%j completes to %j", async (typed, expected) => {
  const { root } = makeRepository({
    "src/a.ts": "",
    "src/a.log": "",
    "my docs/b.md": "",
    "@types/c": "",
    ".env": "",
    ".gitignore": "*.log",
  });
  const completions = await completeReference(typed, { cwd: root, kinds: [issue] });
  expect(completions.map(({ text }) => text)).toEqual(expected);
  for (const { start } of completions) expect(start).toBe(typed.indexOf("@"));
});
