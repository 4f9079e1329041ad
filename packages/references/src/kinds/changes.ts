import { BriefkitError, formatCount, visible } from "@briefkit/text";
import { type Patch, patchOf, patchWarnings } from "../git/patch.js";
import { openRepository, type Repository, splitAtNul } from "../git/repository.js";
import type { LoadContext, Loaded } from "../loader.js";

const MAX_UNTRACKED = 100;

export async function loadUnstaged(context: LoadContext): Promise<Loaded> {
  const git = await openRepository(context);
  const [patch, untracked] = await Promise.all([patchOf(git, ["diff-files"]), untrackedList(git)]);
  const warnings = patchWarnings([patch]);
  if (isEmpty(patch) && !isEmpty(await patchOf(git, await stagedCommand(git)))) {
    warnings.push("every change to a tracked file is staged: use @staged");
  }
  const text = [patch.text, untracked].filter(Boolean).join("\n");
  if (text === "") throw new BriefkitError("empty", warnings.join("; ") || "there are no changes");
  return {
    text,
    warnings,
    language: "diff",
    narrow: () => "Try @file: on the changed files, or stage a part and use @staged.",
  };
}

export async function loadStaged(context: LoadContext): Promise<Loaded> {
  const git = await openRepository(context);
  const patch = await patchOf(git, await stagedCommand(git));
  const warnings = patchWarnings([patch]);
  if (isEmpty(patch))
    throw new BriefkitError("empty", "nothing is staged", { fix: "@diff shows unstaged changes." });
  if (patch.text === "") throw new BriefkitError("empty", warnings.join("; "));
  return {
    text: patch.text,
    warnings,
    language: "diff",
    narrow: () => "Try @file: on the changed files, or stage fewer.",
  };
}

function isEmpty({ text, denied }: Patch): boolean {
  return text === "" && denied.length === 0;
}

async function stagedCommand(git: Repository): Promise<string[]> {
  // Before the first commit, all that is staged is new against the empty tree.
  const base =
    (await git.resolve("HEAD")) ?? (await git.text(["hash-object", "-t", "tree", "--stdin"], "")).trim();
  return ["diff-index", "--cached", "--ita-invisible-in-index", base];
}

async function untrackedList(git: Repository): Promise<string> {
  const all = splitAtNul(await git.text(["ls-files", "-z", "--others", "--exclude-standard"]));
  const names = all.filter((name) => !git.refusalOf(name));
  if (names.length === 0) return "";
  const lines = names.slice(0, MAX_UNTRACKED).map((name) => `  ${visible(name)}`);
  if (names.length > MAX_UNTRACKED)
    lines.push(`[${formatCount(names.length - MAX_UNTRACKED)} more not shown]`);
  return `Untracked files, whose content is not in the diff:\n${lines.join("\n")}\n`;
}
