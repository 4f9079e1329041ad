import { splitFrontmatter, splitList } from "@briefkit/text";
import type { Scoping } from "../agents/profile.js";
import type { Content } from "../content.js";

type Scope = Content["scope"];

const KEY_LINE = /^([\w-]+):[ \t]*(.*)$/;
const PLAIN_ITEM = /^ *- +(?:"[^"\\]*"|'[^']*'|\w[^:#]*)$/;

function frontmatterLines(text: string): string[] {
  const { fields, firstLine } = splitFrontmatter(text);
  const lines = fields ? text.trimStart().split("\n", firstLine).slice(1) : [];
  const end = lines.findIndex((line) => line.trimEnd() === "---");
  return lines.slice(0, end < 0 ? undefined : end).filter((line) => line.trim() !== "");
}

/** A rule with no globs under `key`, with only those of `alwaysOn`, or with broken YAML is always on. */
export async function yamlScope(text: string, { key, alwaysOn }: Extract<Scoping, object>): Promise<Scope> {
  const value = splitFrontmatter(text).fields?.get(key.toLowerCase()) ?? [];
  const globs = [value].flat().flatMap(splitList);
  if (globs.every((glob) => alwaysOn.includes(glob))) return undefined;
  const lines = frontmatterLines(text);
  const isSpelled = lines.some((line) => line.startsWith(`${key}:`));
  return isSpelled && (await isYaml(lines)) ? { description: "", globs } : undefined;
}

/** A value on its key's line is always accepted, as the agents quote it and try again. */
async function isYaml(lines: readonly string[]): Promise<boolean> {
  if (lines.every((line) => KEY_LINE.test(line) || PLAIN_ITEM.test(line))) return true;
  const { isYamlMap } = await import("./yaml-map.js");
  const quoted = lines.map((line) => {
    const [, key, value] = KEY_LINE.exec(line) ?? [];
    return value ? `${key}: ${JSON.stringify(value)}` : line;
  });
  return [lines, quoted].some((attempt) => isYamlMap(attempt.join("\n")));
}

/** Cursor reads frontmatter by line, so a YAML list in brackets becomes globs that match nothing. */
export function cursorScope(text: string): Scope {
  const fields = new Map<string, string[]>();
  let current: string[] = [];
  for (const line of frontmatterLines(text)) {
    const [, key, value = ""] = KEY_LINE.exec(line.replace(/\s#.*/, "").trimEnd()) ?? [];
    if (key) {
      current = value ? [value] : [];
      fields.set(key, current);
    } else if (/^\s+- /.test(line)) current.push(line.trim().slice(2));
  }
  if (fields.get("alwaysApply")?.[0] === "true") return undefined;
  const globs = (fields.get("globs") ?? []).flatMap((value) => splitOutsideBraces(unquoted(value)));
  return { description: unquoted(fields.get("description")?.[0] ?? ""), globs };
}

function unquoted(value: string): string {
  return /^(["']).*\1$/.test(value) ? value.slice(1, -1) : value;
}

function splitOutsideBraces(value: string): string[] {
  return (value.match(/(?:\{[^{}]*\}|[^,])+/g) ?? []).map((glob) => glob.trim()).filter(Boolean);
}
