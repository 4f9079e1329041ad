import { globMatcher } from "@briefkit/discovery";
import { ruleGlobs } from "@briefkit/discovery/internal";
import { clip } from "@briefkit/text";
import type { Examination } from "../../examine/examine.js";
import { isWithin, type Tree, under } from "../../examine/tree.js";
import { trailOf } from "../stale/locate-path.js";
import type { DoctorCheck, Symptom } from "../types.js";

export const deadGlob: DoctorCheck = {
  name: "dead-glob",
  severity: "warning",
  description: "A rule's globs match no file, so it never applies",
  async run(examination) {
    const { documents, tree } = examination;
    const symptoms: Symptom[] = [];
    for (const { role, path, file, directory, text } of documents) {
      const globs = role === "rule" ? ruleGlobs(file, text) : [];
      if (globs.length === 0 || [...new Set([directory, ""])].some((base) => matchesAny(globs, base, tree)))
        continue;
      if (await leadsOutOfSight(globs, directory, examination)) continue;
      symptoms.push({
        path,
        line:
          1 +
          Math.max(
            0,
            text.split("\n", 50).findIndex((line) => /^(?:globs|paths|applyTo)\s*:/i.test(line)),
          ),
        message: `never applies: no file matches ${clip(globs.join(", "), 100)}`,
        fix: "Correct the globs, or delete the rule.",
      });
    }
    return symptoms;
  },
};

function matchesAny(globs: readonly string[], base: string, { files }: Tree): boolean {
  const matches = globMatcher(globs);
  return globs
    .filter((glob) => !glob.startsWith("!"))
    .some((glob) => {
      const needed = literalsOf(glob);
      return files.some(
        (file) =>
          needed.every((choices) => choices.some((literal) => file.includes(literal))) &&
          isWithin(base, file) &&
          matches(base === "" ? file : file.slice(base.length + 1)),
      );
    });
}

/** Text that any matching path must hold, one of each list. Looking for it is far quicker than matching. */
function literalsOf(glob: string): string[][] {
  if (/\{[^}]*\{|\\/.test(glob)) return [];
  const choices = [...glob.matchAll(/\{([\w.,-]+)\}/g)].map(([, list = ""]) => list.split(","));
  const plain = glob.split(/\{[^}]*\}|\[[^\]]*\]|[*?/]/).filter((part) => part !== "" && part !== ".");
  return [...plain.map((part) => [part]), ...choices];
}

/** The files may be in an ignored folder or a submodule, which the walk does not enter. */
async function leadsOutOfSight(
  globs: readonly string[],
  base: string,
  { tree, wouldIgnore }: Examination,
): Promise<boolean> {
  for (const glob of globs) {
    const start = glob.replace(/[^/]*[*?{[].*/s, "");
    if (start === "" || start.startsWith("..")) continue;
    if (!trailOf(tree, base, `${start}/*`) || (await wouldIgnore(under(base, start)))) return true;
  }
  return false;
}
