import { importLine } from "@briefkit/discovery/internal";
import { formatSize, plural } from "@briefkit/text";
import { type Document, isSomeoneElses } from "../../examine/documents.js";
import type { Examination } from "../../examine/examine.js";
import { rightNameOf } from "../../examine/fates.js";
import { groupBy, isWithin, nameOf, parentOf, under } from "../../examine/tree.js";
import type { DoctorCheck, Symptom } from "../types.js";
import { shareAlsoIn } from "../waste/repeated.js";
import { isSafeToSend } from "./import-remedy.js";
import { COPY_SHARE } from "./shadowed.js";

export const nearName: DoctorCheck = {
  name: "near-name",
  severity: "warning",
  description: "A file's name is close to one that agents read",
  run(examination) {
    const misnamed = examination.everyDocument.filter(
      (document) =>
        rightNameOf(document) && !isSomeoneElses(document.path) && !/^readme\./i.test(nameOf(document.file)),
    );
    return [...groupBy(misnamed, ({ role, file }) => (role === "rule" ? parentOf(file) : file)).values()].map(
      (group) => {
        const first = group[0] as Document;
        if (first.role !== "rule") return misnamedFile(first, examination);
        const others = group.length > 1 ? `and ${plural(group.length - 1, "more file")} beside it are` : "is";
        const message = `${others} not read: a rule in this folder must be named ${rightNameOf(first)}`;
        return { path: first.path, message, fix: `If it is a rule, rename it to ${rightNameOf(first)}.` };
      },
    );
  },
};

function misnamedFile(document: Document, { here, everyDocument, tree }: Examination): Symptom {
  const { path, file, directory, text, scan } = document;
  const rightName = rightNameOf(document) as string;
  const message = `has a name that is not read, so its ${formatSize(Buffer.byteLength(text))} do not load; the right one is ${rightName}`;
  // Deeper down it is as often a page about agents.
  if (!isWithin(directory, here)) {
    const severity = /^(?:AGENT|CLAUDE)/.test(nameOf(file)) ? "warning" : "info";
    return { path, severity, message, fix: `If it holds instructions, rename it to ${rightName}.` };
  }
  const loaded = everyDocument.filter(
    (each) =>
      each.directory === directory &&
      each.role === "main" &&
      ["loaded", "truncated"].includes(each.report?.status ?? ""),
  );
  const into = loaded[0]?.file ?? under(directory, rightName);
  // Some file systems could not hold the two side by side.
  const differsInCase = !tree.has(into) && into.toLowerCase() === file.toLowerCase();
  const canImport = isSafeToSend(scan) && !differsInCase && shareAlsoIn(document, loaded) < COPY_SHARE;
  return {
    path,
    message,
    fix: loaded[0]
      ? `Add the line ${importLine(into, file)} to ${loaded[0].path}, or move its text there.`
      : `Rename it to ${rightName}.`,
    remedy: canImport ? { kind: "import", into, target: file, agent: "briefkit", from: here } : undefined,
  };
}
