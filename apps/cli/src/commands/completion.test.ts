import { execFileSync } from "node:child_process";
import { runCli } from "@briefkit/testing";
import { expect, test } from "vitest";

test("bash completes commands, subcommands, flags and choices", async () => {
  const { stdout: script } = await runCli(["completion", "bash"]);
  const complete = (line: string) => {
    const words = line.split(" ");
    const ask = `COMP_WORDS=("$@"); COMP_CWORD=${words.length}; _briefkit; echo "\${COMPREPLY[*]}"`;
    return execFileSync("bash", ["--norc", "-c", `${script}\n${ask}`, "bash", "briefkit", ...words])
      .toString()
      .trim();
  };
  expect(complete("exp")).toBe("explain expand");
  expect(complete("-C build pro")).toBe("profile");
  expect(complete("profile cr")).toBe("create");
  expect(complete("build --st")).toBe("--strict");
  expect(complete("scan --scope s")).toBe("strict");
  expect(complete("build --home ")).toBe("");
});

test("with --json the script is one JSON value", async () => {
  const { stdout } = await runCli(["completion", "zsh", "--json"]);
  expect(JSON.parse(stdout).script).toContain("bashcompinit");
});
