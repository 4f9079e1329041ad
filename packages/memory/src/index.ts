export { type LoadedMemory, type LoadMemoryOptions, loadMemory, type MemoryContents } from "./load.js";
export type { MemorySettings, MemoryTarget } from "./stores.js";
