import { execFile, spawn } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import path from "node:path";
import { setTimeout as pause } from "node:timers/promises";
import { promisify } from "node:util";
import { link, makeTree, readTree } from "@briefkit/testing";
import fc from "fast-check";
import { expect, test } from "vitest";
import { createMemory } from "./index.js";
import { onFiles } from "./testing/stores.js";

const run = promisify(execFile);
const WRITER = path.join(import.meta.dirname, "testing/writer.mjs");
const SLOW = { timeout: 600_000 };

test("20 processes adding at once lose nothing", SLOW, async () => {
  const { homeDir, open, set } = onFiles();
  set("", "MEMORY.md.lock");
  const texts = Array.from({ length: 20 }, (_, n) => `entry ${n}`);
  await Promise.all(texts.map((text) => run(process.execPath, [WRITER, "add", homeDir, text])));
  expect((await open().read("memory")).entries.sort()).toEqual(texts.sort());
  expect(fs.readdirSync(path.join(homeDir, "memories")).sort()).toEqual([
    "MEMORY.md",
    "MEMORY.md.lock",
    "MEMORY.md.undo.json",
  ]);
});

test(
  "200 writers killed at random moments leave the old file or the new, and the next write succeeds",
  SLOW,
  async () => {
    const fileAt = (count: number) => `${"first ".repeat(3000)}entry\n§\ncount ${count}\n§\nlast`;
    const kills = fc.sample(
      fc.tuple(fc.nat(30), fc.constantFrom("SIGKILL", "SIGKILL", "SIGTERM", "SIGINT")),
      200,
    );
    let locksLeft = 0;

    async function lane() {
      const { homeDir, open, get, set } = onFiles();
      const memory = open({ memoryCharLimit: 100_000 });
      const names = () => fs.readdirSync(path.join(homeDir, "memories")).sort();
      set(fileAt(0));
      for (let kill = kills.pop(); kill; kill = kills.pop()) {
        const child = spawn(process.execPath, [WRITER, "churn", homeDir], {
          stdio: ["ignore", "pipe", "inherit"],
        });
        const closed = once(child, "close");
        let output = "";
        child.stdout.on("data", (chunk) => {
          output += chunk;
        });
        await Promise.race([once(child.stdout, "data"), closed]);
        await pause(kill[0]);
        child.kill(kill[1]);
        expect((await closed)[1]).toBe(kill[1]);
        if (names().includes("MEMORY.md.briefkit-lock")) locksLeft++;

        const confirmed = Number(output.trim().split("\n").at(-1));
        const found = [fileAt(confirmed), fileAt(confirmed + 1)].indexOf(get().toString());
        expect(found).not.toBe(-1);
        await memory.undo("memory");
        expect(get().toString()).toBe(fileAt(confirmed + found - 1));
        expect(names()).toEqual(["MEMORY.md", "MEMORY.md.undo.json"]);
      }
    }
    await Promise.all([lane(), lane(), lane()]);
    // Otherwise the kills would have proved nothing.
    expect(locksLeft).toBeGreaterThan(20);
  },
);

test.each([0, 4])("a disk with room for %i blocks loses nothing", async (blocks) => {
  const { homeDir, open, get, set } = onFiles();
  set("x".repeat(9000));
  const limited = [`ulimit -f ${blocks}; exec "$@"`, "sh", process.execPath, WRITER, "add", homeDir, "new"];
  expect((await run("sh", ["-c", ...limited])).stdout).toMatch(/MEMORY\.md.*cannot be written/);
  expect(get().toString()).toBe("x".repeat(9000));
  expect(Object.keys(readTree(homeDir)).filter((name) => name.includes("briefkit"))).toEqual([]);
  await expect(open().undo("memory")).rejects.toMatchObject({ code: "memory-no-undo" });
});

test.each([
  ["folder", 0o555, 0o666],
  ["file", 0o777, 0o444],
])("a read-only %s is left as it was", async (_, folderMode, fileMode) => {
  const { homeDir, get, set } = onFiles();
  const folder = path.join(homeDir, "memories");
  set("old");
  fs.chmodSync(homeDir, 0o755);
  fs.chmodSync(path.join(folder, "MEMORY.md"), fileMode);
  fs.chmodSync(folder, folderMode);
  const { stdout } = await run(process.execPath, [WRITER, "add", homeDir, "new"], {
    env: { AS_NOBODY: "1" },
  });
  fs.chmodSync(folder, 0o755);
  expect(stdout).toContain("MEMORY.md: cannot be written: permission denied");
  expect(get().toString()).toBe("old");
});

test("keeps the file's link and mode", async () => {
  const homeDir = makeTree({ "dotfiles/notes": "old", "memories/MEMORY.md": link("../dotfiles/notes") });
  fs.chmodSync(path.join(homeDir, "dotfiles/notes"), 0o664);
  await createMemory({ homeDir, check: false }).replace("memory", "old", "new");
  expect(readTree(homeDir)["dotfiles/notes"]).toBe("new");
  expect(fs.statSync(path.join(homeDir, "dotfiles/notes")).mode & 0o777).toBe(0o664);
});

test("a refusal creates no home", async () => {
  const parent = makeTree();
  const memory = createMemory({ homeDir: path.join(parent, "home"), check: false });
  await expect(memory.remove("memory", "a")).rejects.toMatchObject({ code: "memory-no-match" });
  await expect(memory.undo("user")).rejects.toMatchObject({ code: "memory-no-undo" });
  expect(fs.readdirSync(parent)).toEqual([]);
});
