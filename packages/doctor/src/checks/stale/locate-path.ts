import { posix } from "node:path";
import { suggest } from "@briefkit/text";
import { isWithin, nameOf, parentOf, type Tree, under } from "../../examine/tree.js";

const TWIN_ENDINGS = [
  ["ts", "tsx", "js", "jsx", "mts", "mjs", "cts", "cjs"],
  ["yml", "yaml"],
  ["md", "mdx", "mdc"],
  ["sln", "slnx"],
];
// So many files have these names that one elsewhere says nothing of a move.
const COMMON_STEM =
  /^(?:index|main|mod|lib|readme|types|utils|config|package|__init__|skill|agents|claude|changelog)(?:\.|$)/i;
const MAX_NAMESAKES = 2000;

/** How far a path leads from one directory. */
export interface Trail {
  /** From the project's root. */
  path: string;
  /** The deepest directory on its way that exists. */
  reached: string;
  /** How many of the path's own names were found. */
  depth: number;
}

/** Follows a path from a directory. It gives nothing when the path exists, or leads where the walk could not see. */
export function trailOf(tree: Tree, base: string, typed: string): Trail | undefined {
  const path = posix.join(base, typed).replace(/^\/|\/$/g, "");
  if (path === "." || path.startsWith("..") || tree.has(path) || tree.has(path.normalize("NFD")))
    return undefined;
  let reached = parentOf(path);
  while (!tree.has(reached)) reached = parentOf(reached);
  // A link, a submodule, an ignored folder: anything may be in there.
  if (!tree.isListed(reached)) return undefined;
  const missingNames = path.slice(reached.length).split("/").filter(Boolean).length;
  const ownNames = typed.split("/").filter((name) => !/^\.{0,2}$/.test(name)).length;
  return { path, reached, depth: ownNames - missingNames };
}

/** The files and directories whose path ends in these names. */
export function endingIn(tree: Tree, tail: string): string[] {
  return tree.named(nameOf(tail)).filter((path) => path === tail || path.endsWith(`/${tail}`));
}

/** The same file under each ending that it could have in an import, or after a rewrite. */
export function otherEndings(path: string): string[] {
  const [, stem = path, ending = ""] = /^(.*)\.(\w+)$/.exec(path) ?? [];
  const twins = TWIN_ENDINGS.find((group) => group.includes(ending)) ?? [];
  return twins.filter((twin) => twin !== ending).map((twin) => `${stem}.${twin}`);
}

/** Where a missing path most likely went. Nothing, where several places are as likely. */
export function likelyPlace(tree: Tree, { path, reached }: Trail): string | undefined {
  const name = nameOf(path);
  const namesakes = [name, ...otherEndings(name)].flatMap((each) => tree.named(each)).slice(0, MAX_NAMESAKES);
  const folders = parentOf(path).toLowerCase().split("/");
  const ranked = namesakes
    .map((place) => {
      const theirs = parentOf(place).toLowerCase().split("/");
      const shared = folders.filter((folder) => theirs.includes(folder)).length;
      const sameFolder = theirs.at(-1) === folders.at(-1);
      const score =
        4 * shared +
        (sameFolder ? 4 : 0) +
        (nameOf(place) === name ? 2 : 0) +
        (isWithin(reached, place) ? 1 : 0);
      return { place, sameFolder, shared, score: score - theirs.length / 100 };
    })
    // A folder's name alone is too common to go by.
    .filter(
      ({ sameFolder, shared }) =>
        sameFolder || (!COMMON_STEM.test(name) && (name.includes(".") || shared > 0)),
    )
    .sort((a, b) => b.score - a.score);
  const [best, next] = ranked;
  if (best) return !next || best.score - next.score > 0.5 ? best.place : undefined;
  const asModule = path.replace(/\.\w+$/, "");
  if (asModule !== path && tree.isListed(asModule)) return asModule;
  const near = reached === parentOf(path) ? suggest(name, tree.namesIn(reached)) : undefined;
  return near && under(reached, near);
}
