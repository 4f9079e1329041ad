import { execFileSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { cliPath, makeTree } from "@briefkit/testing";
import { expect, test } from "vitest";

function isRejected(bin: string) {
  const probe = `process.argv.splice(1, 0, "briefkit"); console.log(require(${JSON.stringify(bin)}).script.cachedDataRejected)`;
  const output = execFileSync(process.execPath, ["-e", probe, "help"], { env: {}, encoding: "utf8" });
  return /^(?:true|false|undefined)$/m.exec(output)?.[0];
}

test("V8 accepts the bytecode that the build stored", () => {
  expect(isRejected(cliPath)).toBe("false");
});

/** An installed copy of the command, as a release of Node that it was not built with finds it. */
function withoutBytecode() {
  const dist = makeTree({});
  fs.cpSync(path.dirname(cliPath), dist, { recursive: true, filter: (file) => !file.endsWith(".cache") });
  const cwd = makeTree({ "AGENTS.md": "Use tabs." });
  const bin = path.join(dist, "bin.js");
  const run = (args: string[], env = {}) =>
    execFileSync(process.execPath, [bin, ...args], { cwd, env: { HOME: cwd, ...env }, encoding: "utf8" });
  return { bin, run, stored: () => fs.readdirSync(dist).filter((name) => name.includes(".cache")) };
}

test("the first build under another Node stores bytecode that the next can use", () => {
  const { bin, run, stored } = withoutBytecode();
  const first = run(["build"]);
  expect(first).toContain("Use tabs.");
  expect(stored()).toEqual([expect.stringMatching(/^build-[\da-f]{8}-v.*\.cache$/)]);
  expect(isRejected(bin)).toBe("false");
  expect(run(["build"])).toBe(first);
});

test("no bytecode is stored by another command, or under Node options", () => {
  const { run, stored } = withoutBytecode();
  run(["--version"]);
  run(["scan"]);
  run(["build"], { NODE_OPTIONS: "--max-old-space-size=500" });
  expect(stored()).toEqual([]);
});

test("bytecode that was cut short costs only time", () => {
  const { bin, run, stored } = withoutBytecode();
  const first = run(["build"]);
  fs.truncateSync(path.join(path.dirname(bin), stored()[0] ?? ""), 10_000);
  expect(run(["build"])).toBe(first);
});
