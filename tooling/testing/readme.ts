import { spawnSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";

interface Example {
  code: string;
  /** The `text` block that follows it: what it prints. */
  prints?: string;
  /** Blocks marked `file=NAME` before it, which it finds in its working directory. */
  files: Record<string, string>;
}

export function codeBlocks(markdown: string) {
  return [...markdown.matchAll(/^(`{3,})(\w*)(?: file=(\S+))?\n(.*?)^\1$/gms)].map(
    ([, , language = "", file, body = ""]) => ({ language, file, body }),
  );
}

export function readmeExamples(readme: string) {
  const blocks = codeBlocks(fs.readFileSync(readme, "utf8"));
  const files: Record<string, string> = {};
  const examples: Example[] = [];
  for (const [index, { language, file, body }] of blocks.entries()) {
    const next = blocks[index + 1];
    const prints = next?.language === "text" && !next.file ? next.body : undefined;
    if (file) files[file] = body;
    else if (language === "js") examples.push({ code: body, prints, files: { ...files } });
  }
  return examples;
}

/** Runs an example in `dir`, which must be able to import its packages. The home is `dir/.hermes`. */
export function runExample({ code, files }: Example, dir: string) {
  for (const [name, body] of Object.entries({ ...files, "example.mjs": code })) {
    fs.mkdirSync(path.dirname(path.join(dir, name)), { recursive: true });
    fs.writeFileSync(path.join(dir, name), body);
  }
  const env = {
    PATH: process.env.PATH,
    HOME: path.join(dir, "user"),
    HERMES_HOME: path.join(dir, ".hermes"),
  };
  return spawnSync(process.execPath, ["example.mjs"], { cwd: dir, env, encoding: "utf8" });
}
