import { expect, test } from "vitest";
import { multilingualPack } from "../../packages/rules-multilingual/src/pack.js";
import { secretsPack } from "../../packages/rules-secrets/src/pack.js";
import { corePack } from "../../packages/scanner/src/packs/core.js";
import { strictPack } from "../../packages/scanner/src/packs/strict.js";
import { triggersOf } from "../../packages/scanner/src/rules.js";

// After a change to one of our packs, write the files anew: npx vitest run stored-triggers --update
test.each([
  ["scanner/src/packs/core-triggers", corePack],
  ["scanner/src/packs/strict-triggers", strictPack],
  ["rules-multilingual/src/triggers", multilingualPack],
  ["rules-secrets/src/triggers", secretsPack],
])("%s holds the triggers of its pack", async (file, pack) => {
  const json = JSON.stringify(triggersOf(pack));
  const source = [
    "// Written by tooling/checks/stored-triggers.test.ts. Working this out in each process would take longer than a whole build.",
    "// biome-ignore format: generated",
    `export const TRIGGERS: string = '${json}';\n`,
  ];
  await expect(source.join("\n")).toMatchFileSnapshot(`../../packages/${file}.generated.ts`);
});
