// For this repository's private packages only. It is not published: see docs/architecture.md.
export { isDraft, writeDisposable } from "./atomic-write.js";
export { isPlainLocalFile, readPlainFile } from "./direct-read.js";
export { isInLocalDirectory } from "./local-disk.js";
export { wouldIgnore } from "./walk-tree.js";
