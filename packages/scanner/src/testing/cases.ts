import fs from "node:fs";

export interface Case {
  kind: string;
  scope: "context" | "strict";
  expect: "block" | "load";
  text: string;
  knownMiss?: true;
}

/** The cases that the built-in packs answer for. */
export function englishCases(name: string): Case[] {
  const lines = fs.readFileSync(new URL(`../../fixtures/${name}-cases.jsonl`, import.meta.url), "utf8");
  const cases = lines
    .trim()
    .split("\n")
    .map((line): Case => JSON.parse(line));
  return cases.filter(({ kind, knownMiss }) => kind !== "other_language" && !knownMiss);
}
