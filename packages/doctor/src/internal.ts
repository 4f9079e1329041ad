// All that `briefkit scan` needs. It stands apart from the index so that the command does not load every check.
export { toAnnotations } from "./scan/annotations.js";
export type { Located } from "./scan/located.js";
export { toSarif } from "./scan/sarif.js";
export { type ScannedFile, scanPaths, scanText } from "./scan/scan-paths.js";
