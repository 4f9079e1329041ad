import fs from "node:fs";
import path from "node:path";
import { makeTree } from "@briefkit/testing";
import { describe, expect, test } from "vitest";
import { openAgents } from "../index.js";

const fixtures = path.resolve(import.meta.dirname, "../../fixtures");

interface Layout {
  git: boolean;
  cwd: string;
  files: Record<string, { empty?: boolean; padTo?: number; imports?: string; text?: string }>;
  loaded: Record<string, string[]>;
}

function layOut({ git, cwd, files }: Layout) {
  const entries = Object.entries(files).map(([name, { empty, padTo = 0, imports, text }]) => {
    const start = `Marker of ${name}\n${imports ? `@${imports}\n` : ""}`;
    return [name, empty ? "" : (text?.replace("MARKER", start) ?? start.padEnd(padTo, "filler words\n"))];
  });
  return makeTree({ [`${cwd}/`]: "", ...(git && { "repo/.git/": "" }), ...Object.fromEntries(entries) });
}

describe.each(fs.readdirSync(fixtures).filter((name) => name.endsWith("layouts.jsonl")))("%s", (name) => {
  const lines = fs.readFileSync(path.join(fixtures, name), "utf8").trim().split("\n");
  test.each(lines.map((line, index) => [index + 1, JSON.parse(line) as Layout] as const))(
    "line %i gives what the real agents loaded, in their order",
    async (_, layout) => {
      const top = layOut(layout);
      const cwd = path.join(top, layout.cwd);
      const agents = await openAgents({ cwd, env: { HOME: path.join(top, "home") } });
      const loaded: Layout["loaded"] = {};
      for (const agent of Object.keys(layout.loaded)) {
        const { sources } = await agents.account(agent);
        expect(await agents.atStart(agent)).toEqual(sources);
        loaded[agent] = sources
          .map((source) => path.relative(top, path.resolve(cwd, source.path)))
          // The machine may have files of its own above the temporary folder.
          .filter((file) => !file.startsWith(".."));
      }
      expect(loaded).toEqual(layout.loaded);
    },
  );
});
