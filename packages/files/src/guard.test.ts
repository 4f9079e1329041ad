import fs from "node:fs";
import path from "node:path";
import { link, makeTree } from "@briefkit/testing";
import fc from "fast-check";
import { expect, test } from "vitest";
import { createFiles } from "./index.js";

/** A project that holds its user's dotfiles, reached through a link. */
function dotfiles() {
  const base = makeTree({
    "outside.txt": "SECRET",
    alias: link("app"),
    "me/.ssh": link("../app/keys"),
    "me/.config": link("../app/config"),
    "me/.bashrc": link("../app/future-rc"),
    "me/.hermes": link("../app/home"),
    "app/ok.txt": "fine",
    "app/src/ok.txt": "fine",
    "app/config/": "",
    "app/.env": "SECRET",
    "app/.git/config": "SECRET",
    "app/keys/notes.md": "SECRET",
    "app/home/auth.json": "SECRET",
    "app/home/profiles/work/config.yaml": "SECRET",
    "app/to-env": link(".env"),
    "app/to-git": link(".git"),
    "app/to-out": link("../outside.txt"),
    "app/to-new": link("../new.txt"),
    "app/to-ok": link("src/ok.txt"),
    "app/up": link(".."),
    "app/src/back": link("../up/app"),
    "app/loop": link("loop"),
  });
  const at = (name: string) => path.join(base, name);
  return { at, files: createFiles({ root: at("alias"), userDir: at("me"), homes: [at("me/.hermes")] }) };
}

test.each([
  ["ok.txt", "ok"],
  ["to-ok", "ok"],
  ["../app/ok.txt", "ok"],
  ["../app/nope", "missing"],
  ["to-env", "denied"],
  ["to-git/config", "denied"],
  ["keys/notes.md", "denied"],
  ["home/profiles/work/config.yaml", "denied"],
  ["to-out", "outside"],
  ["../outside.txt", "outside"],
  ["../nope", "outside"],
  ["loop", "broken-link"],
  ["a\0b", "missing"],
])("reading %j: %s", async (name, code) => {
  const read = await dotfiles().files.readText(name);
  expect(read.ok ? "ok" : read.code).toBe(code);
});

test.each([
  ["new/deep/a.txt", "ok"],
  ["to-ok", "ok"],
  ["config/other/x", "ok"],
  ["to-new", "outside"],
  ["up/new.txt", "outside"],
  ["future-rc", "denied"],
  ["config/gh/hosts.yml", "denied"],
  ["keys/authorized_keys", "denied"],
  ["home/SOUL.md", "denied"],
  ["to-git/hooks/pre-commit", "denied"],
  ["src/.ENV.local", "denied"],
  ["loop", "broken-link"],
])("writing %s: %s", async (name, code) => {
  const checked = await dotfiles().files.checkWrite(name);
  expect(checked.ok ? "ok" : checked.code).toBe(code);
});

test("no path spelling gets past the guard", async () => {
  const { at, files } = dotfiles();
  const detour = fc.constantFrom(
    ...["./", ".//", "src/../", "nope/../", "up/app/", "up/alias/", "src/back/", "../app/", "../alias/"],
    ...["up/", "../", "to-git/../", "keys/../"],
  );
  const target = fc.constantFrom(
    ...[
      ".env",
      ".env/",
      ".env/.",
      "to-env",
      ".git/config",
      "to-git/config",
      "to-out",
      "to-new",
      "outside.txt",
    ],
    ...["keys/notes.md", "up/me/.ssh/notes.md", "home/auth.json", "up/me/.hermes/profiles/work/config.yaml"],
    ...["ok.txt", "to-ok"],
  );
  const start = fc.constantFrom("", `${at("app")}/`, `${at("alias")}/`);
  let allowed = 0;
  await fc.assert(
    fc.asyncProperty(start, fc.array(detour, { maxLength: 4 }), target, async (from, detours, end) => {
      const name = from + detours.join("") + end;
      const read = await files.readText(name);
      if (read.ok) expect(read.text).toBe("fine");
      const write = await files.checkWrite(name);
      if (!write.ok) return;
      allowed++;
      expect(write.realPath.startsWith(at("app/"))).toBe(true);
      if (fs.existsSync(write.realPath)) expect(fs.readFileSync(write.realPath, "utf8")).toBe("fine");
    }),
    { numRuns: 600 },
  );
  expect(allowed).toBeGreaterThan(20);
});
