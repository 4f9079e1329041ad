import path from "node:path";
import { fifo, link, makeTree, savedForms } from "@briefkit/testing";
import { expect, test } from "vitest";
import { DEFAULT_SOUL, loadSoul } from "./index.js";

test("a missing file or home gives the default identity", async () => {
  for (const homeDir of [makeTree(), path.join(makeTree(), "none")]) {
    expect(await loadSoul({ homeDir })).toEqual({
      source: { path: "(default identity)", origin: "user", text: DEFAULT_SOUL },
      skipped: [],
      notices: [],
    });
  }
});

test.each(savedForms("# Me\nI am brief.\n"))("reads a file saved %s", async (_, bytes) => {
  const homeDir = makeTree({ "SOUL.md": bytes });
  expect((await loadSoul({ homeDir })).source).toMatchObject({
    path: path.join(homeDir, "SOUL.md"),
    text: "# Me\nI am brief.",
  });
});

test("follows a link out of the home, and takes another letter case", async () => {
  const root = makeTree({
    "dotfiles/me": "Linked",
    "a/SOUL.md": link("../dotfiles/me"),
    "b/soul.md": "Lower",
  });
  expect((await loadSoul({ homeDir: path.join(root, "a") })).source?.text).toBe("Linked");
  expect((await loadSoul({ homeDir: path.join(root, "b") })).source?.text).toBe("Lower");
});

test.each([
  ["", "empty"],
  ["\uFEFF \r\n", "empty"],
  ["<!-- write\nhere -->\n\n<!-- or here -->", "empty"],
  [fifo, "unreadable"],
  [link("gone"), "unreadable"],
  [Buffer.of(0, 1, 2, 255), "unreadable"],
])("gives no identity, and says so: %#", async (entry, status) => {
  const loaded = await loadSoul({ homeDir: makeTree({ "SOUL.md": entry }) });
  expect(loaded.source).toBeUndefined();
  expect(loaded).toMatchObject({ skipped: [{ status }], notices: [{ code: `soul-${status}` }] });
});
