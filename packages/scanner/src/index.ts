export { createScanner, scan } from "./scanner.js";
export type { Rule, RulePack, ScannerOptions } from "./types.js";
