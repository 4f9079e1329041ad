import path from "node:path";
import { isRecord, type Notice } from "@briefkit/text";
import { type ConfigFile, located, readConfig } from "./config-file.js";
import { expandVariables, readVariables } from "./environment.js";
import { type Environment, expandUser, type Home } from "./home.js";
import { readLimits } from "./model-settings.js";
import { openSection, type Section } from "./section.js";
import { typoNotices } from "./typos.js";

export interface PersonalityDefinition {
  description?: string;
  systemPrompt?: string;
  tone?: string;
  style?: string;
}

/** config.yaml with its defaults filled in. It holds no API key, and its paths are absolute. */
export interface Settings {
  contextFileMaxChars?: number;
  readTimeoutMs: number;
  contextLength?: number;
  /** The longest reply, in tokens. */
  maxTokens?: number;
  memory: {
    memoryEnabled: boolean;
    userProfileEnabled: boolean;
    memoryCharLimit: number;
    userCharLimit: number;
  };
  compression: { enabled: boolean; threshold: number; targetRatio: number };
  personality: {
    /** `display.personality` */
    active?: string;
    /** `agent.system_prompt` */
    systemPrompt?: string;
    defined: Record<string, PersonalityDefinition>;
  };
  skills: { disabled: string[]; externalDirs: string[] };
  prefillMessagesFile?: string;
  briefkit: {
    discovery: "first" | "merge";
    /** Names and paths as written, but for a leading `~`. */
    scanner: { packs: string[] };
    references: { allowHosts: string[] };
    doctor: { disable: string[] };
  };
}

export interface SettingsOptions {
  /** Default: `process.env`. */
  env?: Environment;
  signal?: AbortSignal;
}

const MODEL_LIMITS = ["context_length", "max_tokens"];

/** Reads `<home>/config.yaml`. Broken YAML or a wrong value throws, with its key and line. */
export async function loadSettings(
  home: Home,
  options: SettingsOptions = {},
): Promise<{ settings: Settings; notices: Notice[] }> {
  return interpret(await readConfig(home, options.signal), home, options);
}

export async function interpret(
  config: ConfigFile,
  home: Home,
  { env = process.env, signal }: SettingsOptions,
): Promise<{ settings: Settings; notices: Notice[] }> {
  const { model } = config.data;
  const usesVariable = isRecord(model) && MODEL_LIMITS.some((key) => String(model[key]).includes("${"));
  const variables = usesVariable ? await readVariables(home, env, signal) : env;
  const root = openSection(config.data, [], (text, keys) =>
    keys[0] === "model" && MODEL_LIMITS.includes(keys[1] ?? "")
      ? expandVariables(text, variables, keys)
      : text,
  );
  const settings = await located(config, () => readSettings(root, home, env));
  return { settings, notices: [...config.notices, ...(await typoNotices(root.strayKeys(), config))] };
}

function readSettings(root: Section, home: Home, env: Environment): Settings {
  const inHome = (file: string): string => path.resolve(home.dir, expandUser(file, env));
  const [memory, skills, own] = [root.section("memory"), root.section("skills"), root.section("briefkit")];
  const seconds = root.number(
    "context_file_read_timeout",
    "a number of seconds above 0",
    (value) => value > 0,
  );
  const prefill = root.text("prefill_messages_file");
  return {
    contextFileMaxChars: root.count("context_file_max_chars"),
    readTimeoutMs: Math.ceil((seconds ?? 5) * 1000),
    ...readModelLimits(root),
    memory: {
      memoryEnabled: memory.flag("memory_enabled") ?? true,
      userProfileEnabled: memory.flag("user_profile_enabled") ?? true,
      memoryCharLimit: memory.count("memory_char_limit") ?? 2200,
      userCharLimit: memory.count("user_char_limit") ?? 1375,
    },
    compression: readCompression(root.section("compression")),
    personality: {
      active: root.section("display").text("personality"),
      systemPrompt: root.section("agent").text("system_prompt"),
      defined: {
        ...readPersonalities(root.section("personalities")),
        ...readPersonalities(root.section("agent").section("personalities")),
      },
    },
    skills: { disabled: skills.list("disabled"), externalDirs: skills.list("external_dirs").map(inHome) },
    prefillMessagesFile: prefill && inHome(prefill),
    briefkit: {
      discovery: own.choice("discovery", ["first", "merge"]) ?? "first",
      scanner: {
        packs: own
          .section("scanner")
          .list("packs")
          .map((pack) => expandUser(pack, env)),
      },
      references: { allowHosts: own.section("references").list("allow_hosts") },
      doctor: { disable: own.section("doctor").list("disable") },
    },
  };
}

function readModelLimits(root: Section): Pick<Settings, "contextLength" | "maxTokens"> {
  root.know("auxiliary");
  if (typeof root.raw("model") !== "object") return {};
  const model = root.section("model");
  model.know("default", "model", "provider", "base_url", "api_key");
  return readLimits(model);
}

function readCompression(section: Section): Settings["compression"] {
  const share = (key: string): number | undefined =>
    section.number(key, "a share above 0 and at most 1, such as 0.5", (value) => value > 0 && value <= 1);
  return {
    enabled: section.flag("enabled") ?? true,
    threshold: share("threshold") ?? 0.5,
    targetRatio: share("target_ratio") ?? 0.2,
  };
}

function readPersonalities(section: Section): Record<string, PersonalityDefinition> {
  const read = (name: string): PersonalityDefinition => {
    if (!isRecord(section.raw(name))) return { systemPrompt: section.text(name) };
    const { text } = section.section(name);
    return {
      description: text("description"),
      systemPrompt: text("system_prompt"),
      tone: text("tone"),
      style: text("style"),
    };
  };
  const names = section.names().filter((name) => section.raw(name) !== undefined);
  return Object.fromEntries(names.map((name) => [name.trim().toLowerCase(), read(name)]));
}
