export { createFiles } from "./create-files.js";
export { decodeText } from "./decode.js";
export { hasStuckReads } from "./disk.js";
export { expandTilde, isInside, relativePath, userDirectory } from "./paths.js";
export type {
  Decoded,
  DirEntry,
  FileBytes,
  Files,
  FilesOptions,
  FileText,
  Listing,
  Located,
  ReadOptions,
  Refusal,
} from "./types.js";
export * from "./walk.js";
export * from "./write.js";
