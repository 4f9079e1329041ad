import path from "node:path";
import fc from "fast-check";
import { expect, test } from "vitest";
import quickPath from "./quick-path.js";

const name = fc.constantFrom("a", "a", "ab", "a.md", ".a", "..a", "...", "é\n", "a\\", "", ".", "..");
const file = fc
  .tuple(fc.constantFrom("/", "/", ""), fc.array(name, { maxLength: 3 }))
  .map(([start, names]) => start + names.join("/"));

test("gives what node:path gives", () => {
  fc.assert(
    fc.property(fc.array(fc.array(file, { maxLength: 3 }), { minLength: 20 }), (lists) => {
      for (const parts of lists) {
        const [a = "", b = ""] = parts;
        const answers = (system: typeof path) => [
          [system.join(...parts), system.resolve(...parts), system.normalize(a), system.dirname(a)],
          [system.basename(a), system.basename(a, ".md"), system.relative(a, b), system.relative(a, a + b)],
        ];
        expect(answers(quickPath)).toEqual(answers(path));
      }
    }),
  );
});
