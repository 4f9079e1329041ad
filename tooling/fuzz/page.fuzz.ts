import assert from "node:assert/strict";
import vm from "node:vm";
import { test } from "vitest";
import { parseHtml } from "../../packages/references/src/web/dom.js";
import { toMarkdown } from "../../packages/references/src/web/markdown.js";
import { fuzz, unlessRefused } from "./fuzz.js";
import { pick } from "./mutate.js";

const NAMES =
  "p div b a pre code ul ol li table caption thead tbody tfoot tr td th colgroup form blockquote h1 br select option dl dd details center".split(
    " ",
  );
const ATTRIBUTES = [
  "",
  "",
  "",
  " colspan=3",
  " rowspan=2",
  " rowspan=0",
  " colspan=99999",
  " href=/a",
  " start=x",
];

test("web pages", async () => {
  await fuzz(
    "pages",
    (random) =>
      Array.from({ length: 1 + random(2 ** random(9)) }, (_, at) => {
        const name = pick(random, NAMES);
        const tag = `<${name}${pick(random, ATTRIBUTES)}>`;
        return pick(random, [
          tag.repeat(random(500) ? 1 : random(700)),
          tag,
          `</${name}>`,
          ` w${at}x `,
          "<table><tr><td>",
        ]);
      }).join(""),
    async (html) => {
      const work = () => toMarkdown(html, new URL("https://site.test/"));
      const markdown = await unlessRefused(["too-large"], () =>
        vm.runInNewContext("work()", { work }, { timeout: 5000 }),
      );
      if (markdown === undefined) return false;
      for (const word of parseHtml(html).body?.textContent.match(/w\d+x/g) ?? [])
        assert(markdown.includes(word), `${word} is lost`);
      return markdown !== "";
    },
  );
});
