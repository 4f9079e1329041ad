export { allowFindings } from "./allow-list.js";
export { type CheckOptions, loadCheck } from "./load-check.js";
export { type HomeScanner, openScanner } from "./open-scanner.js";
export { isPackPath, readPack } from "./packs.js";
