import { hasStuckReads } from "@briefkit/files";
import { main } from "./main.js";

/** What launcher.cjs calls. */
export async function start(): Promise<void> {
  const code = await main(process.argv.slice(2));
  process.exitCode = code;
  if (hasStuckReads()) (await import("./force-exit.js")).forceExit(code);
}
