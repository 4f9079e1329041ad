import fs from "node:fs";
import path from "node:path";
import { link, makeTree } from "@briefkit/testing";
import { expect, test } from "vitest";
import { onDisk } from "./disk.js";
import { startInChild } from "./disk-child.js";
import { diskOperations, kindOf } from "./disk-operations.js";
import { createFiles } from "./index.js";
import { avoids, otherMounts } from "./local-disk.js";

test("network, FUSE and unknown mounts are not taken for local", () => {
  const table =
    "/dev/a / ext4 rw 0 0\nhost:/x /mnt/my\\040share nfs4 rw 0 0\nx /run/f fuse.sshfs rw 0 0\nx /new newfs rw 0 0\n";
  expect([...otherMounts(table)]).toEqual(["/mnt/my share", "/run/f", "/new"]);
});

test("a path is local only if neither it nor a link can reach such a mount", () => {
  const root = makeTree({ "share/a": "", "shared/a": "", way: link("share") });
  const passed = new Set<string>();
  const isLocal = (name: string) =>
    avoids(new Set([path.join(root, "share")]), path.join(root, name), passed);
  expect(["shared/a", "gone/a", "share", "share/a", "way/a"].map(isLocal)).toEqual([
    true,
    true,
    false,
    false,
    false,
  ]);
});

test.each(["realpath", "readlink", "stat", "list"] as const)(
  "%s answers alike directly, on a thread and in a child",
  async (name) => {
    const root = makeTree({ "dir/a": "text", way: link("dir") });
    const outcome = (answer: Promise<unknown>) => answer.catch((error) => error.code);
    for (const file of ["way", "dir/a", "gone"].map((each) => path.join(root, each))) {
      const child = startInChild(name, [file]);
      const expected = await outcome(child.answer.finally(child.kill));
      expect(await outcome(onDisk(name, [file], { timeoutMs: 60_000 }))).toEqual(expected);
      expect(await outcome(diskOperations(fs, kindOf, false)[name](file))).toEqual(expected);
    }
  },
);

test("a range is read from a file over the limit", async () => {
  const files = createFiles({ root: makeTree({ "a.log": "0123456789" }) });
  expect(await files.readText("a.log", { maxBytes: 5 })).toMatchObject({ code: "too-large", size: 10 });
  const part = await files.readBytes("a.log", { maxBytes: 5, range: { start: 8, length: 5 } });
  expect(part.ok && Buffer.from(part.bytes).toString()).toBe("89");
});
