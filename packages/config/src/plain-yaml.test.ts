import fc from "fast-check";
import { expect, test } from "vitest";
import { stringify } from "yaml";
import { parseFully } from "./full-yaml.js";
import { readPlainYaml } from "./plain-yaml.js";
import { PYYAML_SAMPLE } from "./testing/home.js";

const PIECES = [
  ..."ab1 :#-'\"\\,[]{}|>&*!?%@.~\n",
  ": ",
  " #",
  "\n  ",
  "\n\n",
  "null",
  "true",
  "0.5",
  "1e3",
  "0x1",
  "---",
  "...",
  "é🎨",
  "\xa0",
  "\\n",
  "\\u00e9",
  "\\\n  ",
  "word ",
  "''",
  "- ",
  ", ",
  "\t",
  "&x ",
  "*x",
];
const fragment = fc.array(fc.constantFrom(...PIECES), { maxLength: 8 }).map((pieces) => pieces.join(""));

/** Gives whether the plain reader took the text. */
function agrees(text: string) {
  const plain = readPlainYaml(text);
  if (plain) expect(parseFully(text, "config.yaml")).toEqual({ data: plain.data, notices: [] });
  return plain !== undefined;
}

test.each([
  PYYAML_SAMPLE,
  "---\n# note\na: 1 # why\n\nb:   # group\n    c: [x, 'y', 2]\n    d:\n      - k: v\n        l: w\n      - z\n",
  "a: |\n  one\n    # two\n\n  three\nb: >-\n  four\n  five\n\n  six\n",
  "a: >\n  one\n    - two\n  three\n  four\n",
  "a: {b: 1, 'c': [x, {d: \"e, f\"}], u: http://x/y}\ng: [\n  h, # why\n  i,\n]\nj:\n  [k]\n",
  "a: &id001\n- x\nb: *id001\nc: &n 1\nd:\n- *n\n",
  "# a\ttab\nchannels:\n  123456: on\ntext:\n  one\n  two\n",
])("reads the usual forms itself: %#", (text) => {
  expect(agrees(text)).toBe(true);
});

test("agrees with the library on what the library writes", () => {
  const { group } = fc.letrec((tie) => ({
    value: fc.oneof(
      { maxDepth: 3 },
      fragment,
      fc.lorem(),
      fc.integer(),
      fc.boolean(),
      fc.array(tie("value"), { maxLength: 2 }),
      tie("group"),
    ),
    group: fc.dictionary(fc.oneof(fc.lorem({ maxCount: 1 }), fragment), tie("value"), {
      minKeys: 1,
      maxKeys: 3,
    }),
  }));
  const style = fc.record({
    indent: fc.integer({ min: 1, max: 4 }),
    indentSeq: fc.boolean(),
    lineWidth: fc.constantFrom(20, 80),
    defaultKeyType: fc.constant("PLAIN" as const),
    defaultStringType: fc.constantFrom("PLAIN", "QUOTE_SINGLE", "QUOTE_DOUBLE", "BLOCK_FOLDED"),
  });
  let taken = 0;
  fc.assert(
    fc.property(group, style, (data, options) => {
      if (agrees(stringify(data, options))) taken++;
    }),
  );
  expect(taken).toBeGreaterThan(20);
});

test("agrees with the library, or gives up, on lines of any shape", () => {
  const key = fc.constantFrom(
    "a: ",
    "b: ",
    "c:",
    "d: '",
    'e: "',
    "f: |",
    "g: >",
    "h: [",
    "i: {",
    "j: &x",
    "k: &x ",
    "l: *x",
    "1: ",
    "]",
    "}",
    "- ",
    "- a: ",
    "#",
    "",
  );
  const line = fc
    .tuple(
      fc.constantFrom("", "", " ", "  ", "    "),
      key,
      fc.oneof(fc.constantFrom("", "x", "x'", 'x"', "x]", "x,", "x: 1}", "[x]"), fragment),
    )
    .map((parts) => parts.join(""));
  fc.assert(
    fc.property(fc.array(fc.array(line, { maxLength: 5 }), { minLength: 10 }), (texts) => {
      for (const lines of texts) agrees(lines.join("\n"));
    }),
  );
});

test("agrees with the library, or gives up, on what stands between brackets", () => {
  const piece = fc.oneof(
    {
      weight: 9,
      arbitrary: fc.constantFrom(..."[]{}x1", ", ", ", ", "k: ", "'q'", '"q": ', "\n ", "\n", " "),
    },
    { weight: 1, arbitrary: fragment },
  );
  fc.assert(
    fc.property(fc.array(fc.array(piece, { maxLength: 6 }), { minLength: 10 }), (texts) => {
      for (const inner of texts.map((pieces) => pieces.join(""))) {
        for (const text of [`a: [${inner}]`, `a: {${inner}}`, `a:\n b:\n  - [${inner}]`]) agrees(text);
      }
    }),
  );
});

test("agrees with the library, or gives up, on a real file with a slip in it", () => {
  fc.assert(
    fc.property(fc.nat(PYYAML_SAMPLE.length), fc.nat(3), fragment, (at, cut, insert) => {
      agrees(PYYAML_SAMPLE.slice(0, at) + insert + PYYAML_SAMPLE.slice(at + cut));
    }),
  );
});

test.each([
  ["[", 101],
  ["[", 5000],
  ["- ", 10_000],
])("%j nested %i deep is refused by name", (level, depth) => {
  const text = level.repeat(depth) + (level === "[" ? "]".repeat(depth) : "a\nb");
  expect(() => parseFully(text, "config.yaml")).toThrow(
    "config.yaml: is nested past the limit of 100 levels",
  );
});

test("both readers take a key that comes after a thousand blank lines", () => {
  const text = `a:\n  c:${"\n".repeat(2000)}b: 1\n`;
  const data = { a: { c: null }, b: 1 };
  expect([readPlainYaml(text)?.data, parseFully(text, "config.yaml").data]).toEqual([data, data]);
});
