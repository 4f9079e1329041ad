import { setTimeout } from "node:timers/promises";
import { beforeEach, expect, test, vi } from "vitest";
import { withProgress } from "./scan.js";

// A test has no terminal, so this stands in for one.
const stderr = vi.hoisted(() => ({ isTerminal: true, text: "" }));
vi.mock("../output.js", () => ({
  isTerminal: () => stderr.isTerminal,
  write: (_stream, text) => {
    stderr.text += text;
  },
}));
beforeEach(() => void Object.assign(stderr, { isTerminal: true, text: "" }));

async function slowScan(onProgress) {
  await setTimeout(350);
  onProgress(1200, 3400);
}

test("a slow scan shows its progress on a terminal, and wipes it even when it fails", async () => {
  const failing = withProgress((onProgress) =>
    slowScan(onProgress).then(() => Promise.reject(new Error("gone"))),
  );
  await expect(failing).rejects.toThrow("gone");
  expect(stderr.text).toBe("\rScanning 1,200 of 3,400 files\r\x1b[K");
});

test("a pipe gets no progress line", async () => {
  stderr.isTerminal = false;
  await withProgress(slowScan);
  expect(stderr.text).toBe("");
});
