import { type HomeOptions, loadSettings, resolveHome } from "@briefkit/config";
import { createMemory, type Memory } from "@briefkit/memory";
import type { Notice } from "@briefkit/text";
import { loadCheck } from "../scanning/load-check.js";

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
    memory: createMemory({ homeDir: home.dir, settings: settings.memory, check: scanner.check }),
    notices: [...notices, ...scanner.notices],
  };
}
