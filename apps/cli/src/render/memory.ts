import type { MemoryResult, MemoryView } from "@briefkit/memory";
import { formatCount, visible } from "@briefkit/text";
import type { Paint } from "../output.js";

export function renderStore(
  { header, path, entries, enabled, flagged, target }: MemoryView,
  paint: Paint,
): string {
  const title = `${paint("bold", header)}\n${paint("dim", visible(path))}`;
  if (!enabled) return `${title}\n  Switched off in config.yaml.`;
  if (entries.length === 0)
    return `${title}\n  Nothing yet. Add with: briefkit memory add${target === "user" ? " --user" : ""} "TEXT"`;
  const rulesOf = new Map(flagged.map(({ index, ruleIds }) => [index, ruleIds.join(", ")]));
  const lines = entries.map((entry, index) => {
    const rules = rulesOf.get(index);
    return (
      marked("•", entry) + (rules ? `\n  ${paint("red", `withheld from the prompt: ${visible(rules)}`)}` : "")
    );
  });
  return [title, ...lines].join("\n");
}

export function renderChange(
  { target, changed, added, removed, used, limit }: MemoryResult,
  paint: Paint,
): string {
  const file = target === "user" ? "USER.md" : "MEMORY.md";
  return [
    ...removed.map((entry) => paint("red", marked("-", entry))),
    ...added.map((entry) => paint("green", marked("+", entry))),
    `${changed ? "Saved" : "Already there, so nothing changed"}. ${file} holds ${formatCount(used)}/${formatCount(limit)} chars.`,
  ].join("\n");
}

function marked(mark: string, entry: string): string {
  return `${mark} ${entry.replace(/[^\n\t]+/g, visible).replaceAll("\n", "\n  ")}`;
}
