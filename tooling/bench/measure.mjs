import { spawnSync } from "node:child_process";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";

export const cliPath = path.resolve(import.meta.dirname, "../../apps/cli/dist/bin.js");

/** Median milliseconds for each contender. They take turns, so that a busy machine slows all alike. */
export async function sideBySide(contenders, { rounds = 15, warmUp = 2 } = {}) {
  const times = Object.fromEntries(Object.keys(contenders).map((name) => [name, []]));
  for (let round = -warmUp; round < rounds; round++) {
    for (const [name, work] of Object.entries(contenders)) {
      const start = performance.now();
      await work();
      if (round >= 0) times[name].push(performance.now() - start);
    }
  }
  const median = (list) => list.sort((a, b) => a - b)[list.length >> 1];
  return Object.fromEntries(Object.entries(times).map(([name, list]) => [name, median(list)]));
}

/** Runs Node as a whole process with an empty environment. Exit code 1 means findings, not failure. */
export function runNode(args, options = {}) {
  const result = spawnSync(process.execPath, args, { env: {}, maxBuffer: 2 ** 30, ...options });
  if (result.status !== 0 && result.status !== 1) {
    throw new Error(`node ${args.join(" ")} failed: ${result.error ?? result.stderr}`);
  }
  return result;
}

/** As `runNode`, with the process's peak `memory` and all that it `read`, in MB. */
export function useOf(args, options = {}) {
  const preload = path.join(import.meta.dirname, "report-use.cjs");
  const result = runNode(["-r", preload, ...args], { ...options, stdio: ["pipe", "pipe", "pipe", "pipe"] });
  return { ...result, ...JSON.parse(result.output[3]) };
}

/** Prints a ratio beside its target: `{atMost}` or `{atLeast}`. */
export function printRatio(label, ratio, { atMost, atLeast } = {}, detail = "") {
  const met = atMost === undefined ? ratio >= atLeast : ratio <= atMost;
  const bound = atMost === undefined ? `at least ${atLeast}×` : `at most ${atMost}×`;
  const target = (atMost ?? atLeast) === undefined ? "" : `${bound}: ${met ? "met" : "MISSED"}`;
  console.log(
    `${label.padEnd(58)} ${`${ratio.toFixed(2)}×`.padStart(8)}  ${target.padEnd(22)} ${detail}`.trimEnd(),
  );
}

/** Builds a temporary tree that is removed at exit. A key that ends in `/` is a directory. */
export function scratchTree(entries = {}) {
  const root = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), "briefkit-bench-")));
  process.setMaxListeners(0).once("exit", () => fs.rmSync(root, { recursive: true, force: true }));
  for (const [name, content] of Object.entries(entries)) {
    const file = path.join(root, name);
    fs.mkdirSync(name.endsWith("/") ? file : path.dirname(file), { recursive: true });
    if (!name.endsWith("/")) fs.writeFileSync(file, content);
  }
  return root;
}
