import { runCli } from "@briefkit/testing";
import { expect, test } from "vitest";
import multilingual from "../../../packages/rules-multilingual/src/index.js";
import secrets from "../../../packages/rules-secrets/src/index.js";
import { builtInPacks } from "../../../packages/scanner/src/scanner.js";

test("the command has every default rule with its own examples", async () => {
  const { stdout } = await runCli(["rules", "list", "--json"]);
  const rules = [...builtInPacks, multilingual, secrets].flatMap((pack) => pack.rules);
  expect(JSON.parse(stdout).rules).toMatchObject(
    rules.map(({ message, examples }) => ({ message, examples })),
  );
});
