import fc from "fast-check";
import { expect, test } from "vitest";
import { identifiersIn } from "./mentions.js";

test("finds paths, names and ids, and no plain word", () => {
  const text = "See src/größe.ts, --noEmit and #W55012. Something ordinary 然后fix_it了 ....... ok";
  expect([...identifiersIn([text])]).toEqual(["src/größe.ts", "noEmit", "#W55012", "fix_it"]);
  expect([...identifiersIn([JSON.stringify({ a: "x\nloadRows" })])]).toEqual(["loadRows"]);
  expect([...identifiersIn(["Open https://example.com/a."])]).toEqual(["https://example.com/a"]);
});

test("finds a name whatever stands before it", () => {
  fc.assert(
    fc.property(
      fc.string({ unit: "binary" }),
      fc.constantFrom("", "\ud800", "é ".repeat(9000)),
      (noise, more) => {
        expect(identifiersIn([`${noise}${more}  load_rows`])).toContain("load_rows");
      },
    ),
  );
});
