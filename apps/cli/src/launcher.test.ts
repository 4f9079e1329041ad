import { execFileSync } from "node:child_process";
import { cliPath } from "@briefkit/testing";
import { expect, test } from "vitest";

test("V8 accepts the bytecode that the build stored", () => {
  const probe = `process.argv.splice(1, 0, "briefkit"); console.log(require(${JSON.stringify(cliPath)}).script.cachedDataRejected)`;
  expect(execFileSync(process.execPath, ["-e", probe, "help"], { env: {}, encoding: "utf8" })).toMatch(
    /^false$/m,
  );
});
