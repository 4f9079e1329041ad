import { hasStuckReads } from "@briefkit/files";
import { main } from "./main.js";

void main(process.argv.slice(2)).then(async (code) => {
  process.exitCode = code;
  if (hasStuckReads()) (await import("./force-exit.js")).forceExit(code);
});
