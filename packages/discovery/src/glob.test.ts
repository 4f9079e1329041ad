import fc from "fast-check";
import picomatch from "picomatch";
import { expect, test } from "vitest";
import { globMatcher, withinGlobLimits } from "./glob.js";

test.each([
  [["*.ts"], "a/b/c.ts", true],
  [["*.ts"], "a.tsx", false],
  [["src/*.ts"], "lib/src/a.ts", false],
  [["/src/**"], "src/a/b", true],
  [["src/**.ts"], "src/a/b.ts", true],
  [["src/"], "src/a.ts", true],
  [["*.{ts,{js,mjs}}"], "a.mjs", true],
  [["app/[id]/*.tsx"], "app/[id]/page.tsx", true],
  [["*.[ch]"], "x.h", true],
  [["*.ts", "!*.test.ts"], "a.test.ts", false],
  [["src\\*.cs"], "src/a.cs", true],
])("%j on %s is %s", (globs, file, expected) => expect(globMatcher(globs)(file)).toBe(expected));

test("it agrees with picomatch on plain globs", () => {
  const name = fc.constantFrom("a", "b", "ab", "a.ts", ".b.ts");
  const part = fc.constantFrom("a", "*", "**", "?", "a*", "*b", "{a,ab}", "[ab]");
  const glob = fc.tuple(fc.array(part, { minLength: 1, maxLength: 3 }), fc.constantFrom("*.ts", "a*", "*"));
  fc.assert(
    fc.property(glob, fc.array(name, { minLength: 1, maxLength: 4 }), ([folders, last], names) => {
      const [pattern, file] = [[...folders, last].join("/"), names.join("/")];
      expect(globMatcher([pattern])(file)).toBe(picomatch(pattern, { dot: true })(file));
    }),
  );
});

test("globs made to backtrack or to explode still get an answer", () => {
  expect(globMatcher([`${"*a".repeat(100)}b`])("a".repeat(250))).toBe(false);
  expect(withinGlobLimits(["{a,b}".repeat(40)])).toBe(false);
});

test("a rule's globs share a limit once their braces are written out", () => {
  const globs = ["*.ts", `${"{a,b}".repeat(7)}${"c".repeat(100)}`];
  expect([withinGlobLimits(globs), globMatcher(globs)("a.ts")]).toEqual([false, true]);
});
