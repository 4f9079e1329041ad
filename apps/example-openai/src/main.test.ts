import { execFile } from "node:child_process";
import path from "node:path";
import { promisify } from "node:util";
import { makeTree } from "@briefkit/testing";
import { expect, test } from "vitest";
import { startModelServer } from "../../../tooling/testing/model-server.js";

test("answers with the project's prompt, a reference and a hint", async () => {
  const toolCalls = [{ name: "read_file", input: { path: "api/main.py" } }];
  const { url, requests } = await startModelServer([{ toolCalls }, "It prints 1."]);
  const cwd = makeTree({
    "AGENTS.md": "Use tabs.",
    "a.txt": "alpha",
    "api/AGENTS.md": "Use snake_case.",
    "api/main.py": "print(1)",
  });
  const env = { HOME: makeTree(), BASE_URL: url, MODEL: "scripted" };
  const running = promisify(execFile)(
    process.execPath,
    [path.join(import.meta.dirname, "main.js"), "Explain @file:a.txt"],
    { cwd, env },
  );
  expect((await running).stdout).toBe("It prints 1.\n");
  const [system, user, , result] = requests[1].body.messages.map(({ content }) => content);
  expect(system).toContain("Use tabs.");
  expect(user).toContain("alpha");
  expect(result).toBe("print(1)\n\n[Subdirectory context discovered: api/AGENTS.md]\nUse snake_case.");
});
