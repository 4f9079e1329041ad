import { expect, test } from "vitest";
import { diagnose } from "../diagnose.js";
import { project } from "../testing/examples.js";

const lines = (count: number, line: (at: number) => string) =>
  Array.from({ length: count }, (_, at) => line(at)).join("\n");

test.each([
  ["20,000 characters", "AGENTS.md", { "AGENTS.md": `Top\n${"word ".repeat(4001)}` }],
  [
    "50 includes",
    "Makefile",
    { "AGENTS.md": "Run `make test`.", Makefile: lines(51, (at) => `include ${at}.mk`) },
  ],
  [
    "limit is 50",
    "web/AGENTS.md",
    {
      "AGENTS.md": lines(51, (at) => `- Always use semicolons in module${at}.`),
      "web/AGENTS.md": "Never use semicolons in tests.",
    },
  ],
])("what is left unchecked is named: %s", async (limit, path, entries) => {
  const { notices } = await diagnose(project(entries).options);
  expect(notices).toMatchObject([{ code: "check-limit", path, message: expect.stringContaining(limit) }]);
});
