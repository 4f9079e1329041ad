export { type Walk, type WalkEntry, type WalkOptions, walk } from "./walk-tree.js";
