import { hasStuckReads } from "@briefkit/files";
import { main } from "./main.js";
import { isShortRun, keepDefaultFlags } from "./short-run.js";

/** What launcher.cjs calls. It passes `storeBytecode` when there is none yet for this release of Node. */
export async function start(storeBytecode?: () => void): Promise<void> {
  if (storeBytecode) keepDefaultFlags();
  const code = await main(process.argv.slice(2));
  process.exitCode = code;
  if (hasStuckReads()) return (await import("./force-exit.js")).forceExit(code);
  if (!isShortRun()) return;
  storeBytecode?.();
  // This skips Node's tidying of a heap that is about to go. Only on Windows can output still be under way.
  if (process.platform !== "win32") process.exit();
}
