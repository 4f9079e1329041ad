import { type HomeOptions, loadSettings, resolveHome, type Settings } from "@briefkit/config";
import { createMemory, type Memory } from "@briefkit/memory";
import type { Check, Notice } from "@briefkit/text";
import { loadCheck } from "../scanning/load-check.js";

/** A home's memory, under its limits and its scanner. */
export function openMemory({
  homeDir,
  settings,
  check,
}: {
  homeDir: string;
  settings: Pick<Settings, "memory">;
  check: Check;
}): Memory {
  return createMemory({ homeDir, settings: settings.memory, check });
}

/** The active profile's memory with the user's own scanner, without building a prompt. */
export async function openHomeMemory(
  options: HomeOptions & { cwd: string },
): Promise<{ memory: Memory; notices: Notice[] }> {
  const { cwd, signal } = options;
  const home = await resolveHome(options);
  const { settings, notices } = await loadSettings(home, options);
  const { packs } = settings.briefkit.scanner;
  const scanner = await loadCheck({ homeDir: home.dir, cwd, packs, signal });
  return {
    memory: openMemory({ homeDir: home.dir, settings, check: scanner.check }),
    notices: [...notices, ...scanner.notices],
  };
}
