import { fenced } from "@briefkit/text";
import { defuse, SUMMARY_MARKER } from "../markers.js";

/** A later compression reads a summary back by these headings, so they never change. */
export const HEADINGS = {
  rules: "## The user's rules",
  said: "## The user said",
  notes: "## Notes",
  remarks: "## The assistant said",
  files: "## Files",
  actions: "## Done",
  seen: "## Also seen",
} as const;

export type Section = keyof typeof HEADINGS;
/** Each section's entries, oldest first. */
export type Sections = Record<Section, string[]>;

const PREFACE =
  "A record of finished steps, oldest first: don't redo them. Only what is under the user's name is theirs.";
const UNDER_WAY = "It includes work on the request that follows.";

export function emptySections(): Sections {
  return { rules: [], said: [], notes: [], remarks: [], files: [], actions: [], seen: [] };
}

export function writeSummary(sections: Sections, isRequestUnderWay: boolean): string {
  const lines = [SUMMARY_MARKER, isRequestUnderWay ? `${PREFACE} ${UNDER_WAY}` : PREFACE];
  for (const section of Object.keys(HEADINGS) as Section[]) {
    if (sections[section].length === 0) continue;
    lines.push(HEADINGS[section]);
    for (const entry of sections[section]) lines.push(writeEntry(section, entry));
  }
  return lines.join("\n");
}

/** No entry can start a line with a heading, except inside the fence that keeps the user's lines exact. */
export function writeEntry(section: Section, entry: string): string {
  if (section === "seen") return entry;
  if (section === "notes") return defuse(entry).replace(/^[ \t#]*#[ \t]*(.*?):?$/gm, "$1:");
  return entry.includes("\n") ? fenced(defuse(entry)) : `- ${defuse(entry)}`;
}

/** Reads our own summary back. Another tool's, under the same marker, is all notes. */
export function readSummary(text: string, isFromUserTurn: boolean): Sections {
  const sections = emptySections();
  const lines = text.slice(SUMMARY_MARKER.length).trim().split("\n");
  if (!isFromUserTurn || !lines[0]?.startsWith(PREFACE)) return { ...sections, notes: [lines.join("\n")] };
  const byHeading = new Map<string, Section>(Object.entries(HEADINGS).map(([key, h]) => [h, key as Section]));
  let section: Section = "notes";
  for (let at = 1; at < lines.length; at++) {
    const line = lines[at] ?? "";
    const heading = byHeading.get(line.trimEnd());
    if (heading) section = heading;
    else if (section === "notes" || section === "seen") sections[section].push(line);
    else if (line.startsWith("```")) {
      const close = lines.indexOf(line, at + 1);
      const end = close < 0 ? lines.length : close;
      sections[section].push(lines.slice(at + 1, end).join("\n"));
      at = end;
    } else if (line !== "") sections[section].push(line.replace(/^- /, ""));
  }
  return { ...sections, notes: sections.notes.length > 0 ? [sections.notes.join("\n")] : [] };
}
