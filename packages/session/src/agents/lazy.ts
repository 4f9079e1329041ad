import type { SessionOptions } from "../options.js";
import type { AgentComparison } from "./types.js";

/** What each of these agents reads in a directory, faults included. `briefkit` is one of the names. */
export async function compareAgents(
  names: readonly string[],
  options: SessionOptions = {},
): Promise<AgentComparison> {
  return (await import("./compare.js")).compare(names, options);
}
