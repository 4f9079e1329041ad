export { type WriteOptions, writeAtomically } from "./atomic-write.js";
export { decodeForEditing, type EditableText } from "./editable-text.js";
export { withLock } from "./lock.js";
