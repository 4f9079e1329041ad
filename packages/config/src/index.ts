export { type Environment, type Home, type HomeOptions, listProfiles, resolveHome } from "./home.js";
export { loadModelSettings, type ModelSettings } from "./model-settings.js";
export { loadSettings, type PersonalityDefinition, type Settings, type SettingsOptions } from "./settings.js";
