import { posix } from "node:path";
import type { Document } from "../../examine/documents.js";
import { isWithin, nameOf, parentOf, type Tree, upFrom } from "../../examine/tree.js";
import { endingIn, likelyPlace, otherEndings, type Trail, trailOf } from "./locate-path.js";
import { hasFileEnding, isMadeByTools, isPackageFolder, isSourceFolder, isStandIn } from "./path-kinds.js";
import type { PathMention } from "./path-mentions.js";

const HIDDEN_FOLDER = /(?:^|\/)\.[^/]+\//;

/** Where a path breaks off, if it is surely meant as one of this project's and no reading of it exists. */
export function missingTrail({ path, form }: PathMention, document: Document, tree: Tree): Trail | undefined {
  const isFile = hasFileEnding(path);
  if (path.startsWith("/") && form !== "link") return undefined;
  const isFolder = form === "span" && (path.endsWith("/") || isPackageFolder(path));
  if (!isFile && !isFolder && (form !== "link" || path.startsWith("/"))) return undefined;
  const bases = path.startsWith("/")
    ? [""]
    : [...new Set([...upFrom(document.directory), parentOf(document.file)])];
  const inside = bases.filter((base) => !posix.join(base, path).startsWith(".."));
  // It may lead to a checkout beside this one.
  if (inside.length === 0 || (form !== "link" && path.startsWith(".."))) return undefined;
  const trails = inside.map((base) => trailOf(tree, base, path));
  if (!trails.every((trail) => trail !== undefined)) return undefined;
  const trail = trails.reduce((best, each) => (each.depth > best.depth ? each : best));
  if (isOnlyAName(trail, tree)) return undefined;
  if (form === "link") return trail;
  if (!path.includes("/")) return tree.named(path).length > 0 ? undefined : trail;
  const tail = posix.normalize(path).replace(/\/$/, "");
  // TypeScript imports a .ts file as .js.
  if (path.startsWith("./") && otherEndings(tail).some((twin) => endingIn(tree, twin).length > 0))
    return undefined;
  if (isShorthand(tail, document, tree)) return undefined;
  // `src/config` is how code imports `src/config.ts`.
  if (!isFile && tree.namesIn(trail.reached).some((name) => name.startsWith(`${nameOf(tail)}.`)))
    return undefined;
  // A hidden folder that is not there is where some program keeps its state.
  if (HIDDEN_FOLDER.test(isFile ? missingPart(trail) : `${missingPart(trail)}/`)) return undefined;
  if (trail.depth > 0) return trail;
  // With no first folder to go by, it takes a file in a folder that is plainly a project's.
  const [first = ""] = tail.split("/");
  const place = tail.includes("/") ? likelyPlace(tree, trail) : undefined;
  const hasMoved = place !== undefined && nameOf(place) === nameOf(tail) && tree.named(first).length === 0;
  if (place?.toLowerCase() === trail.path.toLowerCase()) return trail;
  return isFile && (isSourceFolder(first) || hasMoved) ? trail : undefined;
}

function missingPart({ path, reached }: Trail): string {
  return path.slice(reached.length).replace(/^\//, "");
}

/** Whether what is missing is made by a tool or a developer, or stands for any name. */
export function isOnlyAName(trail: Trail, tree: Tree): boolean {
  const missing = missingPart(trail);
  // Each developer makes config.yaml from config.example.yaml.
  const hasModel = ["example", "sample", "template", "dist", "in"].some((mark) =>
    [`${trail.path}.${mark}`, trail.path.replace(/\.\w+$/, `.${mark}$&`)].some(tree.has),
  );
  return hasModel || isMadeByTools(missing) || isStandIn(missing);
}

/** Whether the path is the end of a real one, in a package that the reader knows from the text around. */
function isShorthand(tail: string, document: Document, tree: Tree): boolean {
  const places = endingIn(tree, tail);
  // Where several packages have it, it is their convention.
  return (
    places.length > 1 ||
    places.some((place) => {
      const start = place.slice(0, -tail.length - 1);
      return !isWithin(document.directory, place) || document.text.includes(nameOf(start));
    })
  );
}
