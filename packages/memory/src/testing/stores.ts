import fs from "node:fs";
import path from "node:path";
import { makeTree } from "@briefkit/testing";
import type { Check } from "@briefkit/text";
import { createMemory, type Memory, type MemorySettings, type MemoryStorage } from "../index.js";

export interface Backend {
  /** A new handle on the same documents, as another process would have. */
  open(settings?: MemorySettings): Memory;
  get(name?: string): Buffer;
  set(content: string | Uint8Array, name?: string): void;
}

/** Blocks the word HOSTILE and warns of DOUBTFUL, in the strict scope only. */
export const check: Check = (text, options) => {
  const severity = text.includes("HOSTILE") ? "block" : text.includes("DOUBTFUL") ? "warn" : undefined;
  if (!severity || options?.scope !== "strict") return { verdict: "clean", findings: [] };
  return {
    verdict: severity,
    findings: [
      { ruleId: "test_rule", severity, message: "is flagged", line: 1, column: 1, start: 0, end: 1 },
    ],
  };
};

export function onFiles(): Backend & { homeDir: string } {
  const homeDir = makeTree({ "memories/": "" });
  const file = (name = "MEMORY.md") => path.join(homeDir, "memories", name);
  return {
    homeDir,
    open: (settings) => createMemory({ homeDir, settings, check }),
    get: (name) => fs.readFileSync(file(name)),
    set: (content, name) => fs.writeFileSync(file(name), content),
  };
}

/** Rows with a version number, and no lock: all that a database's conditional write gives. */
export function onTable(beforeWrite: (name: string) => void = () => {}): Backend {
  const rows = new Map<string, { bytes: Uint8Array; version: number }>();
  const row = (name: string) => rows.get(name) ?? { bytes: new Uint8Array(), version: 0 };
  const roundTrip = () => new Promise((resolve) => setImmediate(resolve));
  const storage = (name: string): MemoryStorage<number> => ({
    read: () => roundTrip().then(() => row(name)),
    async write(bytes, ifVersion) {
      await roundTrip();
      beforeWrite(name);
      if (row(name).version !== ifVersion) return false;
      rows.set(name, { bytes, version: ifVersion + 1 });
      return true;
    },
  });
  return {
    open: (settings) => createMemory({ storage, settings, check }),
    get: (name = "MEMORY.md") => Buffer.from(row(name).bytes),
    set: (content, name = "MEMORY.md") =>
      void rows.set(name, { bytes: Buffer.from(content), version: row(name).version + 1 }),
  };
}
