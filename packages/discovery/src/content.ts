import path from "node:path";
import type { FileText } from "@briefkit/files";
import { type SkippedFile, splitFrontmatter, splitList, trimBlankLines } from "@briefkit/text";
import { matchesEverything } from "./glob.js";
import { CURSOR_RULES, HERMES_NAMES, placeOf, RULE_FOLDERS, type Slot } from "./names.js";

/** What an instruction file says, and when it applies. */
export interface Content {
  /** What the model would get: no frontmatter that is meant for tools, no blank ends. */
  text: string;
  firstLine: number;
  realPath: string;
  /** Set for a rule that waits until it is needed. */
  scope?: { description: string; globs: string[] };
  /** Set where it matters to an agent how it came to the file. An import has none. */
  slot?: Slot;
  /** Why an agent leaves out a file that has content. `text` is then empty. */
  refused?: Omit<SkippedFile, "path">;
}

export function contentOf(
  file: string,
  slot: Slot,
  { text, realPath }: Pick<FileText, "text" | "realPath">,
): Content {
  const isCursorRule = slot === CURSOR_RULES || /\.mdc$/i.test(file);
  const isRule = isCursorRule || slot in RULE_FOLDERS;
  if (!isRule && !HERMES_NAMES.includes(path.basename(file))) {
    const { body, firstLine } = trimBlankLines(text);
    return { text: body, firstLine, realPath };
  }
  const { fields, body, firstLine } = splitFrontmatter(text);
  const content = { text: body, firstLine, realPath };
  if (!isRule || !fields) return content;

  const globs = ["globs", "paths", "applyto"].flatMap((key) => globsIn(fields.get(key)));
  const always = /^(?:true|yes)\b/i.test(String(fields.get("alwaysapply")));
  // Only Cursor has rules that the model or the user must ask for.
  if (always || matchesEverything(globs) || (globs.length === 0 && !isCursorRule)) return content;
  const description = [fields.get("description") ?? []].flat().join(", ").replace(/\s+/g, " ").trim();
  return { ...content, scope: { description, globs } };
}

/** The globs that a rule waits for. A file that always loads has none. */
export function ruleGlobs(relativePath: string, text: string): string[] {
  const slot = placeOf(relativePath)?.slot ?? "";
  return contentOf(relativePath, slot, { text, realPath: relativePath }).scope?.globs ?? [];
}

function globsIn(value: string | string[] = []): string[] {
  return [value]
    .flat()
    .map((item) => item.replace(/(?:^| )#.*/s, "").trim())
    .flatMap((item) => splitList(/^\[["'].*\]$/s.test(item) ? item.slice(1, -1) : item))
    .filter((glob) => glob !== "null" && glob !== "~" && glob !== "[]");
}
