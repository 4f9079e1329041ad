export { scaffoldPack } from "./packs/scaffold.js";
export { type PackTrial, tryPack } from "./packs/try-pack.js";
export { allowAt } from "./scan/allow.js";
export { toAnnotations } from "./scan/annotations.js";
export type { Located } from "./scan/located.js";
export { toSarif } from "./scan/sarif.js";
export { type ScannedFile, scanPaths, scanText } from "./scan/scan-paths.js";
