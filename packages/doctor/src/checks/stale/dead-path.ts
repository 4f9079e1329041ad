import { plural } from "@briefkit/text";
import type { Document } from "../../examine/documents.js";
import type { Examination } from "../../examine/examine.js";
import type { Line } from "../../examine/lines.js";
import { type Tree, upFrom } from "../../examine/tree.js";
import type { DoctorCheck, Symptom } from "../types.js";
import { isExcused } from "./context.js";
import { missingEntries } from "./listings.js";
import { likelyPlace, type Trail } from "./locate-path.js";
import { isOnlyAName, missingTrail } from "./missing-path.js";
import { type PathMention, pathMentions } from "./path-mentions.js";

const MAX_PER_DOCUMENT = 100;

interface Dead {
  typed: string;
  line: number;
  trail: Trail;
}

export const deadPath: DoctorCheck = {
  name: "dead-path",
  severity: "warning",
  description: "A path or a link leads to nothing",
  async run(examination) {
    const symptoms: Symptom[] = [];
    for (const document of examination.documents) {
      const all = deadPathsOf(document, examination.tree).sort((a, b) => a.line - b.line);
      for (const dead of all.slice(0, MAX_PER_DOCUMENT)) {
        if (!(await examination.wouldIgnore(dead.trail.path)))
          symptoms.push(describe(dead, document, examination));
      }
      const next = all[MAX_PER_DOCUMENT];
      if (!next) continue;
      const message = `${plural(all.length - MAX_PER_DOCUMENT, "more path")} from here on may be dead: ${MAX_PER_DOCUMENT} are checked in one file`;
      symptoms.push({
        path: document.path,
        line: next.line,
        severity: "info",
        message,
        fix: "Correct the others, and run doctor again.",
      });
    }
    return symptoms;
  },
};

/** Each missing path once, unless the document says anywhere that it need not exist. */
function deadPathsOf(document: Document, tree: Tree): Dead[] {
  const verdicts = new Map<string, Trail | undefined>();
  const dead = new Map<string, Dead>();
  const excused = new Set<string>();
  for (const line of document.lines) {
    for (const mention of pathMentions(line)) {
      const key = `${mention.form} ${mention.path}`;
      if (!verdicts.has(key)) verdicts.set(key, missingTrail(mention, document, tree));
      const trail = verdicts.get(key);
      if (!trail) continue;
      if (needNotExist(mention, line)) excused.add(trail.path);
      else if (!dead.has(trail.path)) dead.set(trail.path, { typed: mention.path, line: line.number, trail });
    }
  }
  for (const { line, start, end, trail } of missingEntries(document, tree)) {
    if (isExcused(line, start, end)) excused.add(trail.path);
    else if (!dead.has(trail.path) && !isOnlyAName(trail, tree))
      dead.set(trail.path, { typed: trail.path, line: line.number, trail });
  }
  // What is in a missing folder is missing with it.
  return [...dead.values()].filter(({ trail }) =>
    upFrom(trail.path).every((path) => !excused.has(path) && (path === trail.path || !dead.has(path))),
  );
}

function needNotExist({ form, start, end }: PathMention, line: Line): boolean {
  return form !== "link" && isExcused(line, start, end);
}

function describe({ typed, line, trail }: Dead, document: Document, { tree, shown }: Examination): Symptom {
  const place = likelyPlace(tree, trail);
  return {
    path: document.path,
    line,
    message: `${typed} does not exist${place?.toLowerCase() === trail.path.toLowerCase() ? " in that letter case" : ""}`,
    fix: place ? `It is probably ${shown(place)} now.` : "Correct the path, or remove the mention.",
  };
}
