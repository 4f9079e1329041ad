export const SUMMARY_MARKER = "[CONTEXT COMPACTION — REFERENCE ONLY]";
export const ATTACHMENT_MARKER = "--- Attached Context ---";
/** Stands in for the user where a history opens with the assistant. */
export const OPENING = "[The conversation starts here.]";
export const INTERRUPTED = "[No result: this call was interrupted, and may or may not have taken effect.]";
/** Stands in for an image or a file, by its label. */
export const removedMedia = (label: string): string => `[${label} removed]`;
export const REMOVED_MEDIA: RegExp = /^\[(?:image|document|file) removed\]/;
/** Leads the identifiers that follow a line about the place where they stood. */
export const MENTIONS = " | mentions: ";

export const MASK_OPENING = "[Output removed, ";

const MASK_LINE = /^\[Output removed, \d+ tokens(?:, failed)?\].*$/;
// Agents that call tools in plain text send the output back as a user's turn, which opens in one of these ways.
const OUTPUT_IN_USER_TURN =
  /^(?:OBSERVATION:\r?\n|EXECUTION RESULT of \[|<(?:tool_response|tool_result|function_results|returncode)>|\[\w+(?: for [^\n]{1,300})?\] Result:)/;
const HINT_OPENING = "[Subdirectory context discovered: ";
const HINT_HEADER = /^\[Subdirectory context discovered: (.+)\]\r?$/gm;
const APPENDED =
  /^(?:--- (?:Context Warnings|Attached Context) ---|\[Subdirectory context discovered: .+\])\r?$/m;
const REMINDER_OPENING = "<system-reminder>";
const REMINDER_CLOSING = "</system-reminder>";

/** Output that merely opens like our line is no such line. */
export function isMaskLine(text: string): boolean {
  return MASK_LINE.test(text);
}

/** Whether a text in a user's turn is in truth a tool's output. */
export function isToolOutput(text: string): boolean {
  return OUTPUT_IN_USER_TURN.test(text) || isMaskLine(text);
}

/** Where the attachments, their warnings, hints or tool output start in a user's message; else its length. */
export function appendedAt(text: string): number {
  if (isToolOutput(text)) return 0;
  const at = text.search(APPENDED);
  return at < 0 ? text.length : at;
}

/** Where the hints start in a tool result; else its length. */
export function hintsAt(text: string): number {
  if (text.startsWith(HINT_OPENING)) return 0;
  const at = text.indexOf(`\n${HINT_OPENING}`);
  return at < 0 ? text.length : at;
}

export function hintPaths(text: string): string[] {
  return Array.from(text.slice(hintsAt(text)).matchAll(HINT_HEADER), (match) => match[1] ?? "");
}

/** Some hosts put notes of their own into the user's turn. */
export function withoutReminders(text: string): string {
  let kept = "";
  let from = 0;
  for (let open = text.indexOf(REMINDER_OPENING); open >= 0; open = text.indexOf(REMINDER_OPENING, from)) {
    const close = text.indexOf(REMINDER_CLOSING, open);
    if (close < 0) break;
    kept += text.slice(from, open);
    from = close + REMINDER_CLOSING.length;
  }
  return kept + text.slice(from);
}

/** Text that we quote must not pass for a second summary or for a hint. */
export function defuse(text: string): string {
  if (!text.includes("[")) return text;
  return text.replaceAll(SUMMARY_MARKER, "(compaction marker)").replaceAll(HINT_OPENING, "[hint for ");
}
