// The token estimate against o200k, by kind of text.
import fs from "node:fs";
import path from "node:path";
import { estimateTokens } from "@briefkit/text";
import fg from "fast-glob";
import { countTokens } from "gpt-tokenizer/encoding/o200k_base";
import { sideBySide } from "../measure.mjs";

export const needsCorpus = true;

const SCRIPTS = [
  ["Japanese", /[\u3040-\u30ff]/g, 0.05],
  ["Chinese", /[\u4e00-\u9fff]/g, 0.05],
  ["Korean", /[\uac00-\ud7af]/g, 0.05],
  ["Russian", /[а-я]/g, 0.1],
  ["accented Latin", /[à-ÿ]/g, 0.004],
];
const LEAST_CHARS = 200;

function languageOf(text) {
  return (
    SCRIPTS.find(([, letters, share]) => text.match(letters)?.length > text.length * share)?.[0] ?? "English"
  );
}

function* samples(corpus) {
  const read = (pattern, cwd) =>
    fg.sync(pattern, { cwd }).map((file) => fs.readFileSync(path.join(cwd, file), "utf8"));
  for (const text of read("files/**/*.txt", corpus)) yield [`instructions, ${languageOf(text)}`, text];
  for (const text of read("*/src/**/*.ts", path.resolve(import.meta.dirname, "../../../packages")))
    yield ["TypeScript", text];
  for (const { role, content } of read("conversations/*.openai.json", corpus).flatMap((text) =>
    JSON.parse(text),
  )) {
    if (content) yield [role !== "tool" ? "chat" : /^[{[]/.test(content) ? "JSON" : "tool output", content];
  }
}

export async function run({ corpus }) {
  const all = [...samples(corpus)].filter(([, text]) => text.length >= LEAST_CHARS);
  const total = (numbers) => numbers.reduce((sum, number) => sum + number, 0);
  for (const kind of [...new Set(all.map(([name]) => name))].sort()) {
    const texts = all.filter(([name]) => name === kind).map(([, text]) => text);
    const exact = texts.map((text) => countTokens(text, { disallowedSpecial: new Set() }));
    const estimates = texts.map(estimateTokens);
    const error = total(estimates.map((estimate, at) => Math.abs(estimate / exact[at] - 1))) / texts.length;
    const ratio = (total(estimates) / total(exact)).toFixed(2);
    console.log(
      `${kind.padEnd(30)} ${String(texts.length).padStart(5)} texts  ${ratio}× o200k  mean error ${(100 * error).toFixed(1)}%`,
    );
  }
  const { estimate } = await sideBySide(
    { estimate: () => all.map(([, text]) => estimateTokens(text)) },
    { rounds: 5 },
  );
  console.log(
    `${(total(all.map(([, text]) => text.length)) / estimate / 1000).toFixed(0)} million characters a second`,
  );
}
