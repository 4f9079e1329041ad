import fs from "node:fs";
import path from "node:path";
import { fifo, link, makeTree, savedForms } from "@briefkit/testing";
import { expect, test } from "vitest";
import { defaultRoot } from "./home.js";
import { listProfiles, resolveHome, useProfile } from "./index.js";

test("takes the option, then HERMES_HOME, then ~/.hermes, and creates none", async () => {
  const HOME = makeTree();
  const dirOf = async (home?: string, HERMES_HOME?: string) =>
    path.relative(HOME, (await resolveHome({ home, env: { HOME, HERMES_HOME } })).dir);
  expect([await dirOf("~/a", "~/b"), await dirOf(undefined, "~/b"), await dirOf("", " ")]).toEqual([
    "a",
    "b",
    ".hermes",
  ]);
  expect(fs.readdirSync(HOME)).toEqual([]);
});

test("on Windows the home is in the local application data", () => {
  expect(defaultRoot({ LOCALAPPDATA: "D:\\Data" }, "win32")).toBe("D:\\Data\\hermes");
  expect(defaultRoot({ USERPROFILE: "C:\\Users\\u" }, "win32")).toBe("C:\\Users\\u\\AppData\\Local\\hermes");
});

test.each(savedForms("work\n"))(
  "follows active_profile saved %s, unless a profile is named",
  async (_, bytes) => {
    const root = makeTree({ active_profile: bytes, "profiles/work/": "", "profiles/play/": "" });
    expect(await resolveHome({ home: root })).toEqual({
      root,
      dir: path.join(root, "profiles/work"),
      profile: "work",
    });
    expect((await resolveHome({ home: root, profile: "play" })).profile).toBe("play");
    expect((await resolveHome({ home: root, profile: "default" })).dir).toBe(root);
  },
);

test("a home that is a profile of another knows its root, and any other does not", async () => {
  const root = makeTree({
    "SOUL.md": "",
    "profiles/work/": "",
    "profiles/play/": "",
    "app/profiles/alice/": "",
  });
  const home = path.join(root, "profiles/work");
  expect(await resolveHome({ home })).toEqual({ root, dir: home, profile: "work" });
  expect((await resolveHome({ home, profile: "play" })).dir).toBe(path.join(root, "profiles/play"));
  const tenant = path.join(root, "app/profiles/alice");
  expect(await resolveHome({ home: tenant })).toEqual({ root: tenant, dir: tenant, profile: "default" });
});

test("an unknown profile is an error that suggests a known one", async () => {
  const home = makeTree({ active_profile: "gone", "profiles/work/": "" });
  await expect(resolveHome({ home, profile: "wrok" })).rejects.toMatchObject({
    code: "unknown-profile",
    fix: expect.stringContaining("Did you mean work?"),
  });
  await expect(resolveHome({ home })).rejects.toMatchObject({
    code: "unknown-profile",
    path: path.join(home, "active_profile"),
  });
});

test.each(["../x", "Work", "-a", "a/b", "a\n", "a".repeat(65)])("refuses the name %j", async (profile) => {
  await expect(resolveHome({ home: makeTree(), profile })).rejects.toMatchObject({
    code: "bad-profile-name",
  });
});

test("what cannot be read is an error, not the default profile", async () => {
  const home = makeTree({ active_profile: fifo, file: "" });
  await expect(resolveHome({ home })).rejects.toMatchObject({ code: "unreadable" });
  await expect(resolveHome({ home: path.join(home, "file") })).rejects.toMatchObject({ code: "bad-home" });
});

test("lists and chooses profiles", async () => {
  const root = makeTree({
    "profiles/b/": "",
    "profiles/a": link("b"),
    "profiles/file": "",
    "profiles/.git/": "",
  });
  expect(await listProfiles(root)).toEqual(["default", "a", "b"]);
  await useProfile(root, "b");
  await expect(useProfile(root, "c")).rejects.toMatchObject({ code: "unknown-profile" });
  expect((await resolveHome({ home: root })).profile).toBe("b");
});
