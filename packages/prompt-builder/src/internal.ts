// For this repository's private packages only. It is not published: see docs/architecture.md.
export { buildUncounted } from "./build-prompt.js";
