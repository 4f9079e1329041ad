import { expect, test } from "vitest";
import multilingual from "../../packages/rules-multilingual/src/index.js";
import secrets from "../../packages/rules-secrets/src/index.js";
import { createScanner, testPack } from "../../packages/scanner/src/index.js";
import { misjudged, tunedCases } from "../../packages/scanner/src/testing/cases.js";

const packs = [multilingual, secrets];

test("with the default packs, the cases in every language block or load", () => {
  expect(misjudged(createScanner({ packs }), tunedCases())).toEqual([]);
});

test("the default packs' examples hold", () => {
  expect(packs.flatMap(testPack).filter(({ ok }) => !ok)).toEqual([]);
});
