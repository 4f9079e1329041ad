import { importLine, placeOf } from "@briefkit/discovery/internal";
import { formatSize, plural } from "@briefkit/text";
import type { Document } from "../../examine/documents.js";
import type { Examination } from "../../examine/examine.js";
import { winnerOver } from "../../examine/fates.js";
import { groupBy, isWithin, under } from "../../examine/tree.js";
import type { DoctorCheck, Symptom } from "../types.js";
import { shareAlsoIn } from "../waste/repeated.js";
import { isSafeToSend, mentions } from "./import-remedy.js";
import { isPlaceholder } from "./placeholder.js";

// Importing a file that is mostly a copy would send most of its text twice.
export const COPY_SHARE = 0.5;
const ADDENDUM_CHARS = 2000;

export const shadowed: DoctorCheck = {
  name: "shadowed",
  severity: "warning",
  description: "A file with real content is hidden by another",
  run(examination) {
    const byPath = new Map(examination.everyDocument.map((document) => [document.path, document]));
    const hidden = examination.documents.filter(
      (document) => winnerOver(document) && !isPlaceholder(document),
    );
    const folderOf = ({ file, directory, role }: Document): string =>
      role === "rule" ? under(directory, placeOf(file)?.slot ?? "") : file;
    return [...groupBy(hidden, folderOf)].flatMap(([folder, group]) => {
      const first = group[0] as Document;
      const winner = byPath.get(winnerOver(first) ?? "");
      if (!winner) return [];
      if (first.role !== "rule") return hiddenFile(first, winner, examination);
      const others =
        group.length > 1
          ? `and ${plural(group.length - 1, "more rule")} in ${examination.shown(folder)} are`
          : "is";
      return {
        path: first.path,
        message: `${others} hidden by ${winner.path}: Cursor reads both, and briefkit and Hermes only one`,
        fix: `Move what every agent needs to ${winner.path}, or use --merge.`,
      };
    });
  },
};

function hiddenFile(document: Document, winner: Document, { here }: Examination): Symptom {
  const { path, file, directory, text, lines, report, scan } = document;
  const lost = `${report?.reason}, so its ${formatSize(Buffer.byteLength(text))} do not load`;
  const line = importLine(winner.file, file);
  const importsWinner = lines.some((each) => each.text.includes(importLine(file, winner.file)));
  const isAddendum = importsWinner || (text.length < ADDENDUM_CHARS && mentions(document, winner));
  if (isAddendum && !isPlaceholder(winner) && text.length < Math.max(ADDENDUM_CHARS, winner.text.length)) {
    const fix = `If these notes are for every agent, move them to ${winner.path}.`;
    return {
      path,
      severity: "info",
      message: `adds notes to ${winner.path} that only its own agent reads`,
      fix,
    };
  }
  const share = shareAlsoIn(document, [winner]);
  if (share >= COPY_SHARE) {
    const message = `${report?.reason}, of which it is a copy that has drifted: ${Math.floor(share * 100)}% of its lines are there too`;
    return {
      path,
      message,
      fix: `Move what differs to ${winner.path}, and leave only the line ${importLine(file, winner.file)} here.`,
    };
  }
  // A file of a subdirectory must not be loaded for the whole project.
  const canImport = winner.directory === directory && isSafeToSend(scan) && winner.scan.verdict !== "block";
  const from = isWithin(directory, here) ? here : directory;
  return {
    path,
    message: lost,
    fix:
      winner.directory === directory
        ? `Add the line ${line} to ${winner.path}.`
        : "Rename it to AGENTS.md, or use --merge.",
    remedy: canImport
      ? { kind: "import", into: winner.file, target: file, agent: "briefkit", from }
      : undefined,
  };
}
