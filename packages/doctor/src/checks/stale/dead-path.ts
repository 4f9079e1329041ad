import { posix } from "node:path";
import type { Document } from "../../examine/documents.js";
import type { Examination } from "../../examine/examine.js";
import type { Line } from "../../examine/lines.js";
import { isWithin, nameOf, parentOf, type Tree, upFrom } from "../../examine/tree.js";
import type { DoctorCheck, Symptom } from "../types.js";
import { isExcused } from "./context.js";
import { endingIn, likelyPlace, otherEndings, type Trail, trailOf } from "./locate-path.js";
import { hasFileEnding, isMadeByTools, isSourceFolder, isStandIn } from "./path-kinds.js";
import { type PathMention, pathMentions } from "./path-mentions.js";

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
      for (const dead of deadPathsOf(document, examination.tree)) {
        if (!(await examination.wouldIgnore(dead.trail.path)))
          symptoms.push(describe(dead, document, examination));
      }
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
  return [...dead.values()].filter(({ trail }) => !upFrom(trail.path).some((path) => excused.has(path)));
}

function needNotExist({ form, start, end }: PathMention, line: Line): boolean {
  return form !== "link" && isExcused(line, start, end);
}

/** Where a path breaks off, if it is surely meant as one of this project's and no reading of it exists. */
function missingTrail({ path, form }: PathMention, document: Document, tree: Tree): Trail | undefined {
  const isFile = hasFileEnding(path);
  if (path.startsWith("/") && form !== "link") return undefined;
  if (!isFile && (form === "word" || !path.endsWith("/")) && !(form === "link" && !path.startsWith("/")))
    return undefined;
  const bases = path.startsWith("/")
    ? [""]
    : [...new Set([...upFrom(document.directory), parentOf(document.file)])];
  const inside = bases.filter((base) => !posix.join(base, path).startsWith(".."));
  // It may lead to a checkout beside this one.
  if (inside.length === 0 || (form !== "link" && path.startsWith(".."))) return undefined;
  const trails = inside.map((base) => trailOf(tree, base, path));
  if (!trails.every((trail) => trail !== undefined)) return undefined;
  const trail = trails.reduce((best, each) => (each.depth > best.depth ? each : best));
  const missing = trail.path.slice(trail.reached.length).replace(/^\//, "");
  if (isMadeByTools(missing) || isStandIn(missing)) return undefined;
  if (form === "link") return trail;
  const tail = posix.normalize(path).replace(/\/$/, "");
  // TypeScript imports a .ts file as .js.
  if (path.startsWith("./") && otherEndings(tail).some((twin) => endingIn(tree, twin).length > 0))
    return undefined;
  if (isShorthand(tail, trail, document, tree)) return undefined;
  if (trail.depth > 0) return trail;
  // With no first folder to go by, it takes a file in a folder that is plainly a project's.
  const [first = ""] = tail.split("/");
  const hasMoved =
    tail.includes("/") && likelyPlace(tree, trail) !== undefined && tree.named(first).length === 0;
  return isFile && (isSourceFolder(first) || hasMoved) ? trail : undefined;
}

/** Whether the path is the end of a real one, in a package that the reader knows from the text around. */
function isShorthand(tail: string, trail: Trail, document: Document, tree: Tree): boolean {
  return endingIn(tree, tail).some((place) => {
    const start = place.slice(0, -tail.length - 1);
    return trail.depth === 0 || !isWithin(document.directory, place) || document.text.includes(nameOf(start));
  });
}

function describe({ typed, line, trail }: Dead, document: Document, { tree, shown }: Examination): Symptom {
  const place = likelyPlace(tree, trail);
  return {
    path: document.path,
    line,
    message: `${typed} does not exist`,
    fix: place ? `It is probably ${shown(place)} now.` : "Correct the path, or remove the mention.",
  };
}
