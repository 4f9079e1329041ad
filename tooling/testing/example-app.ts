import { execFile } from "node:child_process";
import { promisify } from "node:util";
import { expect } from "vitest";
import { startModelServer } from "./model-server.js";
import { makeTree } from "./tree.js";

export const QUESTION = "Explain @file:a.txt";

/** Runs an example app that is given `QUESTION`, and checks its prompt, reference, hint and answer. */
export async function expectAnswer(args: string[], input = "") {
  const toolCalls = [{ name: "read_file", input: { path: "api/main.py" } }];
  const { url, requests } = await startModelServer([{ toolCalls }, "It prints 1."]);
  const cwd = makeTree({
    "AGENTS.md": "Use tabs.",
    "a.txt": "alpha",
    "api/AGENTS.md": "Use snake_case.",
    "api/main.py": "print(1)",
  });
  const env = { HOME: makeTree(), BASE_URL: url, MODEL: "scripted" };
  const running = promisify(execFile)(process.execPath, args, { cwd, env });
  running.child.stdin?.end(input);
  expect((await running).stdout).toBe("It prints 1.\n");
  const [system, user, , result] = requests[1].body.messages.map(({ content }) => content);
  expect(system).toContain("Use tabs.");
  expect(user).toContain("alpha");
  expect(result).toBe("print(1)\n\n[Subdirectory context discovered: api/AGENTS.md]\nUse snake_case.");
}
