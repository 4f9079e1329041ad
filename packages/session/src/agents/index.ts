export { compareAgents } from "./lazy.js";
export type { AgentComparison, AgentReport, AgentRow, Gap } from "./types.js";
