export { compareAgents } from "./agents/compare.js";
export type { AgentComparison, AgentReport, AgentRow, Gap } from "./agents/types.js";
export type { Problem } from "./checks/types.js";
export { type DiagnoseOptions, type Diagnosis, diagnose, listChecks } from "./diagnose.js";
export { type Change, fixProblems, type Repair } from "./fix/fix.js";
export { explainAsHtml } from "./html/index.js";
export { scaffoldPack } from "./packs/scaffold.js";
export { type PackTrial, tryPack } from "./packs/try-pack.js";
export { allowAt } from "./scan/allow.js";
