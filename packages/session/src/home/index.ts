export { createProfile, type InitialisedHome, initHome } from "./init.js";
export { openHomeMemory, openMemory } from "./memory.js";
export { type PersonalityState, readPersonality, setPersonality } from "./personality.js";
