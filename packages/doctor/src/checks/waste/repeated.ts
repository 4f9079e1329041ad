import { countChars, estimateTokens, formatCount, plural } from "@briefkit/text";
import type { Document } from "../../examine/documents.js";
import { arrives } from "../../examine/fates.js";
import { plainText } from "../../examine/lines.js";
import { groupBy, upFrom } from "../../examine/tree.js";
import type { DoctorCheck } from "../types.js";

const MIN_LINE_TOKENS = 6;
const MIN_LINES = 3;
const COSTLY_CHARS = 1000;

export const repeated: DoctorCheck = {
  name: "repeated",
  severity: "warning",
  description: "A nested file repeats a file above it",
  run({ documents }) {
    const arriving = documents.filter(
      (document) => document.role === "main" && (arrives(document) || isCopy(document)),
    );
    if (arriving.length < 2) return [];
    const withLines = arriving.map((document) => ({ document, said: statementsOf(document) }));
    const byDirectory = groupBy(withLines, ({ document }) => document.directory);
    return withLines.flatMap(({ document: { path, directory }, said }) => {
      const above = upFrom(directory)
        .slice(1)
        .flatMap((place) => byDirectory.get(place) ?? []);
      return above.flatMap((outer) => {
        const shared = [...said].filter(([text]) => outer.said.has(text));
        const chars = shared.reduce((sum, [text]) => sum + countChars(text), 0);
        const isMostly = shared.length * 2 >= said.size;
        if (shared.length < (isMostly ? MIN_LINES - 1 : MIN_LINES)) return [];
        return {
          path,
          line: shared[0]?.[1],
          severity: isMostly || chars >= COSTLY_CHARS ? "warning" : "info",
          message: `repeats ${plural(shared.length, "line")} (${formatCount(chars)} characters) of ${outer.document.path}, which the agent already has`,
          fix: "Keep only what is different in this directory.",
        };
      });
    });
  },
};

/** Briefkit loads a whole copy once, but Codex and others send both. */
function isCopy({ report }: Document): boolean {
  return report?.status === "duplicate";
}

/** What a document says, each with its first line. Short lines and code are alike by chance. */
function statementsOf({ lines }: Document): Map<string, number> {
  const said = new Map<string, number>();
  for (const line of lines) {
    if (line.kind === "heading" || line.kind === "code") continue;
    const text = plainText(line)
      .toLowerCase()
      .replace(/\s+/g, " ")
      .replace(/[.。]$/, "");
    if (estimateTokens(text) >= MIN_LINE_TOKENS && !said.has(text)) said.set(text, line.number);
  }
  return said;
}

/** The share of a document's statements that the others also make. */
export function shareAlsoIn(document: Document, others: readonly Document[]): number {
  const own = [...statementsOf(document).keys()];
  const theirs = others.map(statementsOf);
  return own.filter((text) => theirs.some((said) => said.has(text))).length / Math.max(1, own.length);
}
