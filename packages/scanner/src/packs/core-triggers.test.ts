import { expect, test } from "vitest";
import { indexCorePack } from "../rules.js";

// After a change to the core pack, write the file anew: npx vitest run core-triggers --update
test("the stored triggers are those of the core pack", async () => {
  const json = JSON.stringify(indexCorePack());
  const source = [
    "// Written by core-triggers.test.ts. Indexing the core pack in each process would take longer than a whole build.",
    "// biome-ignore format: generated",
    `export const CORE_TRIGGERS: string = '${json}';\n`,
  ];
  await expect(source.join("\n")).toMatchFileSnapshot("core-triggers.generated.ts");
});
