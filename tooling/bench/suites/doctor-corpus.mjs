// Not a timing: what doctor reports over the projects of the corpus, and each dead path for a reader to judge.
import fs from "node:fs";
import path from "node:path";
import { diagnose } from "@briefkit/doctor";
import { scratchTree } from "../measure.mjs";

export const needsCorpus = true;

export async function run({ corpus }) {
  const rowsOf = (file) =>
    fs
      .readFileSync(path.join(corpus, file), "utf8")
      .split("\n")
      .filter(Boolean)
      .map((row) => row.split("\t"));
  const manifest = rowsOf("manifest.tsv").filter((row) => row[3] === "project");
  const home = scratchTree();
  const counts = {};
  const failing = [];
  for (const tree of fs.readdirSync(path.join(corpus, "trees"))) {
    const repo = path.parse(tree).name.replace("+", "/");
    const empty = rowsOf(`trees/${tree}`)
      .filter(([file]) => !file.startsWith('"'))
      .map(([file]) => [file, ""]);
    const real = manifest.filter(([owner]) => owner === repo).map((row) => row.slice(4));
    const cwd = scratchTree({
      ".git/": "",
      ...Object.fromEntries([...empty, ...real.map(([file]) => [file, ""])]),
    });
    for (const [file, copy, link] of real) {
      fs.rmSync(path.join(cwd, file));
      if (link) fs.symlinkSync(link, path.join(cwd, file));
      else fs.copyFileSync(path.join(corpus, copy), path.join(cwd, file));
    }
    const { problems } = await diagnose({ cwd, home, env: { HOME: home } });
    for (const { check, severity, path: file, line, message } of problems) {
      counts[check] ??= { error: 0, warning: 0, info: 0 };
      counts[check][severity]++;
      if (check === "dead-path") console.log(`${repo}  ${file}:${line}  ${message}`);
    }
    failing.push(problems.filter(({ severity }) => severity !== "info").length);
    fs.rmSync(cwd, { recursive: true });
  }
  console.table(counts);
  const median = failing.sort((a, b) => a - b)[failing.length >> 1];
  console.log(`${failing.length} projects; the median has ${median} errors and warnings (target: at most 5)`);
}
