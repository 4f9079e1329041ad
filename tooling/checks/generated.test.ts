// After a change to one of our packs or to the scanner's kernel, write the files anew: npm test -- generated --update
import { expect, test } from "vitest";
import { multilingualPack } from "../../packages/rules-multilingual/src/pack.js";
import { secretsPack } from "../../packages/rules-secrets/src/pack.js";
import { corePack } from "../../packages/scanner/src/packs/core.js";
import { strictPack } from "../../packages/scanner/src/packs/strict.js";
import { triggersOf } from "../../packages/scanner/src/rule-set.js";
import { compileKernel } from "../build/kernel/compile.mjs";

function expectGenerated(file: string, about: string, declaration: string) {
  const source = `// Written by tooling/checks/generated.test.ts. ${about}\n// biome-ignore format: generated\nexport const ${declaration};\n`;
  return expect(source).toMatchFileSnapshot(`../../packages/${file}.generated.ts`);
}

test.each([
  ["scanner/src/packs/core-triggers", corePack],
  ["scanner/src/packs/strict-triggers", strictPack],
  ["rules-multilingual/src/triggers", multilingualPack],
  ["rules-secrets/src/triggers", secretsPack],
])("%s holds the triggers of its pack", async (file, pack) => {
  await expectGenerated(
    file,
    "Working this out in each process would take longer than a whole build.",
    `TRIGGERS: { visible: string; hidden: string; isStrict: boolean } = ${JSON.stringify(triggersOf(pack))}`,
  );
});

test("the scanner's WebAssembly is compiled from its kernel", { timeout: 120_000 }, async () => {
  const base64 = (await compileKernel()).toString("base64");
  await expectGenerated(
    "scanner/src/sweep/kernel",
    "It is ../kernel as WebAssembly.",
    `KERNEL: string = "${base64}"`,
  );
});
