import { isDeepStrictEqual } from "node:util";
import { BriefkitError, isRecord } from "@briefkit/text";
import { parseFully } from "./full-yaml.js";
import { type Draft, withoutSetting, withSetting } from "./splice.js";

/** A key of config.yaml, such as `display.personality`. No value means its default. */
export interface SettingChange {
  key: string;
  value?: string;
}

/** The source after one change. The result is parsed again, and must differ in that one setting alone. */
export function applyChange(draft: Draft, { key, value }: SettingChange): string {
  if (!/^\w[\w-]*(?:\.\w[\w-]*)*$/.test(key))
    throw new BriefkitError("invalid-argument", `"${key}" is not a setting's name`);
  const keys = key.split(".");
  const before = parseFully(draft.text, draft.path).data;
  if (valueAt(before, keys) === (value ?? "")) return draft.text;

  const isRight = (text: string): boolean => {
    try {
      const after = parseFully(text, draft.path).data;
      return (
        valueAt(after, keys) === (value ?? "") &&
        isDeepStrictEqual(without(after, keys), without(before, keys))
      );
    } catch {
      return false;
    }
  };
  const removed = value ? undefined : withoutSetting(draft, keys);
  if (removed !== undefined && isRight(removed)) return removed;
  const set = withSetting(draft, keys, value ?? "");
  if (isRight(set)) return set;
  const fix = "Change it by hand. The file was left as it was.";
  throw new BriefkitError(
    "cannot-edit",
    `${key} cannot be changed without changing other settings, as happens with YAML anchors`,
    { path: draft.path, fix },
  );
}

function valueAt(data: unknown, keys: readonly string[]): unknown {
  return (
    keys.reduce((node, key) => (isRecord(node) && Object.hasOwn(node, key) ? node[key] : undefined), data) ??
    ""
  );
}

/** The data without a key, and without the groups on the way to it that hold nothing else. */
function without(data: unknown, [key, ...below]: readonly string[]): unknown {
  if (key === undefined || data === null || data === "") return undefined;
  if (!isRecord(data)) return data;
  const entries = Object.entries(data).map(([name, value]) => [
    name,
    name === key ? without(value, below) : value,
  ]);
  const kept = entries.filter(([, value]) => value !== undefined);
  return kept.length > 0 ? Object.fromEntries(kept) : undefined;
}
