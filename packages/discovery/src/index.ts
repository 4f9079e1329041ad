export { type DiscoverOptions, discover } from "./discover.js";
export { globMatcher } from "./glob.js";
export { type HintState, startingHintState } from "./hints/state.js";
export type { ToolCall } from "./hints/touched-paths.js";
export { type Hints, type HintTracker, trackHints } from "./hints/tracker.js";
export { isInstructionFile } from "./names.js";
export { findProject } from "./project.js";
export type { DeferredRule, Discovery, Project } from "./types.js";
