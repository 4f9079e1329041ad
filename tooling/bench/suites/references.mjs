import fs from "node:fs";
import { createRequire } from "node:module";
import path from "node:path";
import { createFiles, walk } from "../../../packages/files/dist/index.js";
import { expandReferences } from "../../../packages/references/dist/index.js";
import { cliPath, printRatio, scratchTree, sideBySide, useOf } from "../measure.mjs";

const fastGlob = createRequire(new URL("../../../packages/files/", import.meta.url))("fast-glob");
const LINE = "2026-01-01 12:00:00 info request served in 12 ms\n";

export async function run() {
  /** The whole command, with its peak memory and all that it read, in MB. */
  const command = (cwd, input, ...flags) => {
    const args = [cliPath, "expand", "-", "--strict", "--home", path.join(cwd, "none"), ...flags];
    const { status, stderr, memory, read } = useOf(args, { cwd, input });
    if (status !== 0) throw new Error(`expand warned: ${stderr}`);
    return { memory, read };
  };
  hugeFile(command);
  await folders(command);
  await tenfold(command);
}

function hugeFile(command) {
  const root = scratchTree({ log: LINE.repeat(100_000) });
  fs.truncateSync(path.join(root, "log"), 1e9);
  const { memory, read } = command(root, "@file:log:1-3");
  const verdict = memory < 100 ? "met" : "MISSED";
  console.log(
    `Three lines of 1 GB: ${memory.toFixed(0)} MB peak (under 100: ${verdict}), ${read.toFixed(1)} MB read`,
  );
}

async function folders(command) {
  const shapes = {
    "nested, 20 a folder": (at) => `${[...String(Math.floor(at / 20)).padStart(4, "0")].join("/")}/f${at}.ts`,
    "all in one folder": (at) => `f${at}.ts`,
  };
  for (const [shape, nameOf] of Object.entries(shapes)) {
    const [small, large] = [10_000, 100_000].map((count) => {
      const names = Array.from({ length: count }, (_, at) => [nameOf(at), ""]);
      return scratchTree({ ".gitignore": "dist/\n*.log\n", ...Object.fromEntries(names) });
    });
    const inProcess = (cwd) => () => expandReferences("@folder:.", { cwd, root: cwd, check: false });
    compare(
      `@folder, 100,000 / 10,000 files, ${shape}`,
      2,
      await sideBySide({ small: inProcess(small), large: inProcess(large) }, { rounds: 7 }),
    );
    const whole = (cwd) => () => command(cwd, "@folder:.");
    compare(
      "  as a whole process",
      2,
      await sideBySide({ small: whole(small), large: whole(large) }, { rounds: 5, warmUp: 1 }),
    );
    const walks = {
      small: () => fastGlob("**", { cwd: large, dot: true }),
      large: () => walk(createFiles({ root: large }), ".", { filter: (file) => file.endsWith(".md") }),
    };
    compare(
      "  a filtered walk of 100,000 / bare fast-glob",
      undefined,
      await sideBySide(walks, { rounds: 5, warmUp: 1 }),
    );
  }
}

async function tenfold(command) {
  const root = scratchTree({ a: LINE, small: LINE.repeat(20_000), large: LINE.repeat(200_000) });
  const message = (count) =>
    'Mail me@site.test about `@diff`, @types/node and @file:"a" soon.\n'.repeat(count);
  const inputs = {
    "a message of 5 MB / 0.5 MB": [message(8000), message(80_000)],
    "a file of 10 MB / 1 MB": ["@file:small", "@file:large"],
  };
  for (const [label, [small, large]] of Object.entries(inputs)) {
    const whole = (input) => () => command(root, input, "--context-length", "100000000");
    const alone = (input) => () =>
      expandReferences(input, { cwd: root, root, check: false, contextLength: 1e8 });
    compare(
      `expand, ${label}`,
      12,
      await sideBySide({ small: whole(small), large: whole(large) }, { rounds: 3, warmUp: 0 }),
    );
    const [less, more] = [small, large].map((input) => whole(input)().memory);
    printRatio("  peak memory", more / less, { atMost: 12 }, `${more.toFixed(0)} / ${less.toFixed(0)} MB`);
    compare(
      "  in process, unscanned",
      12,
      await sideBySide({ small: alone(small), large: alone(large) }, { rounds: 7 }),
    );
  }
}

function compare(label, atMost, { small, large }) {
  printRatio(label, large / small, { atMost }, `${large.toFixed(0)} / ${small.toFixed(0)} ms`);
}
