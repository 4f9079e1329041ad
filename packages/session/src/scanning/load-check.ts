import { createScanner } from "@briefkit/scanner";
import type { Check, Notice } from "@briefkit/text";

export interface CheckOptions {
  homeDir: string;
  /** The project. No pack is ever looked up in it. */
  root: string;
  /** Where the paths that the check receives start. */
  cwd: string;
  /** Packs to add to the default ones: names of packs in the home, or paths. */
  packs?: readonly string[];
  /** An allow list to honour beside the one in the home. */
  allowFile?: string;
  signal?: AbortSignal;
}

export async function loadCheck(_options: CheckOptions): Promise<{ check: Check; notices: Notice[] }> {
  return { check: createScanner(), notices: [] };
}
