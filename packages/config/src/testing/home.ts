import fs from "node:fs";
import { makeTree } from "@briefkit/testing";
import type { Home } from "../home.js";

export const PYYAML_SAMPLE: string = fs.readFileSync(
  new URL("../../fixtures/written-by-pyyaml.yaml", import.meta.url),
  "utf8",
);

export function homeWith(config?: string | Uint8Array, others: Parameters<typeof makeTree>[0] = {}): Home {
  const dir = makeTree(config === undefined ? others : { "config.yaml": config, ...others });
  return { root: dir, dir, profile: "default" };
}
