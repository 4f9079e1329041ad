import path from "node:path";
import { createFiles } from "@briefkit/files";
import { BriefkitError, isRecord, type Notice } from "@briefkit/text";
import type { Home } from "./home.js";
import { readPlainYaml } from "./plain-yaml.js";
import { WrongValue } from "./section.js";

export interface ConfigFile {
  path: string;
  text: string;
  data: Record<string, unknown>;
  notices: Notice[];
}

export const MAX_CONFIG_BYTES: number = 2 ** 20;

export function configPath(home: Home): string {
  return path.join(home.dir, "config.yaml");
}

/** A missing file holds no settings. One that cannot be read or parsed is an error. */
export async function readConfig(home: Home, signal?: AbortSignal): Promise<ConfigFile> {
  const file = configPath(home);
  const options = { origin: "user", maxBytes: MAX_CONFIG_BYTES, signal } as const;
  const read = await createFiles({ root: home.dir }).readText(file, options);
  if (!read.ok && read.code === "missing") return { path: file, text: "", data: {}, notices: [] };
  if (!read.ok) throw new BriefkitError("unreadable", read.reason, { path: file });
  const config = await parseConfig(read.text, file);
  if (read.notice) config.notices.push({ ...read.notice, path: file });
  return config;
}

export async function parseConfig(text: string, file: string): Promise<ConfigFile> {
  const plain = readPlainYaml(text);
  const { data, notices } = plain
    ? { ...plain, notices: [] }
    : (await import("./full-yaml.js")).parseFully(text, file);
  if (data === null || isRecord(data)) return { path: file, text, data: data ?? {}, notices };
  const line = text.split("\n").findIndex((content) => /^\s*[^\s#]/.test(content)) + 1;
  const fix = "Write one setting a line, as in `model: my-model`. A space follows the colon.";
  throw new BriefkitError("broken-settings", "does not hold keys and values", { path: file, line, fix });
}

/** Lines are only needed for a complaint, so they are found only then. */
export async function locator(config: ConfigFile): Promise<(keys: readonly string[]) => number | undefined> {
  return (await import("./full-yaml.js")).keyLocator(config.text, config.path);
}

/** Runs a reader of settings, and gives a wrong value its file and line. */
export async function located<T>(config: ConfigFile, read: () => T): Promise<T> {
  try {
    return read();
  } catch (error) {
    if (!(error instanceof WrongValue)) throw error;
    const line = (await locator(config))(error.keys);
    const fix = "Correct it, or remove it to get the default.";
    throw new BriefkitError("wrong-setting", error.message, { path: config.path, line, fix });
  }
}
