export { compressSaved, type SessionCompression, type SessionCompressOptions } from "./compress.js";
export { createSession, type Session } from "./create-session.js";
export type { SessionExpandOptions } from "./expand.js";
export type { Hint, HintOptions } from "./hints.js";
export * from "./home/index.js";
export type { Pieces, SessionOptions } from "./options.js";
export * from "./scanning/index.js";
export type { Snapshot } from "./snapshot.js";
export type { Usage, UsageOptions } from "./usage.js";
