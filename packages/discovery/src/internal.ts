// For this repository's private packages only. It is not published: see docs/architecture.md.
export { ruleGlobs } from "./content.js";
export { importLine, importMentions } from "./import-mentions.js";
export { DEPENDENCY_FOLDERS, isInstructionFile, placeOf } from "./names.js";
export { walkForInstructions } from "./nested.js";
