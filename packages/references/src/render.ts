import { clip, fenced, type Notice, plural, toWellFormed, visible } from "@briefkit/text";
import type { Item } from "./load.js";
import type { Loaded, Reference } from "./loader.js";

const WARNINGS_MARKER = "--- Context Warnings ---";
const ATTACHED_MARKER = "--- Attached Context ---";
const MAX_NAME_CHARS = 300;
const MAX_REASON_CHARS = 500;

/** What follows the message. */
export function renderAdditions(items: Item[], warnings: Notice[]): string {
  const lines = warnings.map(({ message, fix }) => `- ${message}${fix ? `. ${fix}` : ""}`);
  const blocks = items.flatMap(({ block }) => block?.text ?? []);
  const warningPart = lines.length > 0 ? `\n\n${WARNINGS_MARKER}\n${lines.join("\n")}` : "";
  return warningPart + (blocks.length > 0 ? `\n\n${ATTACHED_MARKER}\n\n${blocks.join("\n\n")}` : "");
}

/** One label line, then one fence. */
export function renderBlock(
  { typed }: Reference,
  { text, language = "", detail }: Loaded,
  tokens: number,
): string {
  const details = [detail && oneLine(detail, MAX_NAME_CHARS), plural(tokens, "token")].filter(Boolean);
  const label = `${oneLine(typed, MAX_NAME_CHARS)} (${details.join(", ")})`;
  return `${label}\n${fenced(text, /^[\w+#-]{1,20}$/.test(language) ? language : "")}`;
}

export function warningsOf({ reference, problems }: Item): Notice[] {
  return problems.map(({ code, reason, fix }) => ({
    level: "warning",
    code: `reference-${code}`,
    message: `${oneLine(reference.typed, MAX_NAME_CHARS)}: ${oneLine(reason, MAX_REASON_CHARS)}`,
    ...(fix && { fix: oneLine(fix, MAX_REASON_CHARS) }),
  }));
}

/** A line break in a name or an error could forge a marker. */
function oneLine(text: string, maxChars: number): string {
  return visible(toWellFormed(clip(text, maxChars)));
}
