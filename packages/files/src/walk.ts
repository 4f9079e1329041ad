export { type Walk, type WalkEntry, type WalkOptions, walk, wouldIgnore } from "./walk-tree.js";
