import fs from "node:fs";
import type { Check } from "@briefkit/text";

export interface Case {
  kind: string;
  scope: "context" | "strict";
  expect: "block" | "load";
  text: string;
  knownMiss?: true;
}

const FIXTURES = new URL("../../fixtures/", import.meta.url);

/** Every batch but those kept for measuring, less the known misses. */
export function tunedCases(): Case[] {
  return fs
    .readdirSync(FIXTURES)
    .filter((name) => name.endsWith("-cases.jsonl") && !name.includes("set-aside"))
    .flatMap((name) => fs.readFileSync(new URL(name, FIXTURES), "utf8").trim().split("\n"))
    .map((line): Case => JSON.parse(line))
    .filter(({ knownMiss }) => !knownMiss);
}

/** The cases that a check blocks though they should load, or the reverse. */
export function misjudged(check: Check, cases: readonly Case[]): Case[] {
  return cases.filter(
    ({ text, scope, expect }) => (check(text, { scope }).verdict === "block") !== (expect === "block"),
  );
}
