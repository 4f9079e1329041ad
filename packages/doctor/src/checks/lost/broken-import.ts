import { posix } from "node:path";
import { importMentions } from "@briefkit/discovery/internal";
import type { Document } from "../../examine/documents.js";
import type { Examination } from "../../examine/examine.js";
import { arrives } from "../../examine/fates.js";
import { readLines } from "../../examine/lines.js";
import { parentOf } from "../../examine/tree.js";
import type { DoctorCheck, Symptom } from "../types.js";
import { fromNotices } from "./reported.js";

// Their own agents follow their imports, whatever briefkit does with them.
const IMPORTER = /(?:^|\/)(?:(?:CLAUDE|CLAUDE\.local|GEMINI)\.md$|\.claude\/rules\/)/;
const ABSOLUTE = /^(?:[~/\\]|[A-Za-z]:)/;

export const brokenImport: DoctorCheck = {
  name: "broken-import",
  severity: "error",
  description: "An @path import names a file that does not exist",
  async run(examination) {
    const noticed = fromNotices(examination, ({ code }) => code === "import-missing");
    const placeOf = ({ path, line }: Symptom): string => `${path}:${line}`;
    const known = new Set(noticed.map(placeOf));
    const unread = examination.documents.filter((each) => !arrives(each) && IMPORTER.test(each.file));
    const others = await brokenIn(unread, examination);
    return [...noticed, ...others.filter((symptom) => !known.has(placeOf(symptom)))];
  },
};

/** The broken imports of these files, and of all that they import. */
async function brokenIn(documents: Document[], examination: Examination): Promise<Symptom[]> {
  const { tree, shown, readText, wouldIgnore } = examination;
  // A map's loop also visits what is added on the way, and each file once.
  const texts = new Map(documents.map(({ file, text }) => [file, text]));
  const symptoms: Symptom[] = [];
  for (const [file, text] of texts) {
    const mentions = [...importMentions(text)];
    const spoken = new Set(mentions.length > 0 ? readLines(text).map(({ number }) => number) : []);
    for (const { spellings, line } of mentions) {
      const name = spellings.findLast((spelling) => /\.md$/i.test(spelling));
      if (!name || !spoken.has(line) || ABSOLUTE.test(name)) continue;
      const beside = posix.join(parentOf(file), name);
      if (beside.startsWith("../")) continue;
      const target = [beside, posix.normalize(name)].find(tree.has) ?? beside;
      const imported = texts.get(target) ?? (await readText(target));
      if (imported !== undefined) texts.set(target, imported);
      else if (!tree.has(target) && !(await wouldIgnore(target))) {
        symptoms.push({
          path: shown(file),
          line,
          message: `imports ${name}, which does not exist`,
          fix: "Correct the path, or put it in backticks if it is not an import.",
        });
      }
    }
  }
  return symptoms;
}
