import type { Agents, AgentsOptions } from "./types.js";

/** Looks at a directory as other agents do. It never reads a file that is on the deny list. */
export async function openAgents(options: AgentsOptions): Promise<Agents> {
  return (await import("./agents.js")).createAgents(options);
}
