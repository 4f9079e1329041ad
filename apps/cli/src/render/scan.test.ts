import { execFile } from "node:child_process";
import { promisify } from "node:util";
import { cliPath, makeTree } from "@briefkit/testing";
import { expect, test } from "vitest";
import { hasPty, IN_PTY } from "../../../../tooling/testing/terminal.js";

// Each look at the clock finds it a second later, so that any scan is a slow one.
const FAST_CLOCK = "data:text/javascript,let now = Date.now(); Date.now = () => (now += 1000);";

async function slowScan(before: string[]): Promise<string> {
  const cwd = makeTree({ "a/AGENTS.md": "Use tabs.", "b/AGENTS.md": "Use spaces." });
  const [program, ...args] = [...before, process.execPath, "--import", FAST_CLOCK, cliPath, "scan"];
  const env = { PATH: process.env.PATH, HOME: makeTree(), TERM: "xterm", NO_COLOR: "1" };
  const { stdout, stderr } = await promisify(execFile)(program, args, { cwd, env });
  return stderr + stdout;
}

test.runIf(hasPty)(
  "a slow scan shows its progress in a real terminal, and wipes it before the report",
  async () => {
    const [progress, report] = (await slowScan(IN_PTY)).split("\r\x1b[K");
    expect(progress).toMatch(/^(?:\rScanning \d of 2 files)+$/);
    expect(report).toMatch(/2 files/);
  },
);

test("a pipe gets no progress line", async () => {
  expect(await slowScan([])).not.toContain("Scanning");
});
