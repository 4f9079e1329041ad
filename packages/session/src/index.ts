export type { SessionCompression, SessionCompressOptions } from "./compress.js";
export { createSession, type Session } from "./create-session.js";
export type { SessionExpandOptions } from "./expand.js";
export type { Hint, HintOptions } from "./hints.js";
export { type InitialisedHome, initHome } from "./home/init.js";
export { type PersonalityState, readPersonality, setPersonality } from "./home/personality.js";
export type { Pieces, SessionOptions } from "./options.js";
export type { Snapshot } from "./snapshot.js";
export type { Usage, UsageOptions } from "./usage.js";
