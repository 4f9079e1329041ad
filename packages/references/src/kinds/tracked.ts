import { relativePath } from "@briefkit/files";
import type { LoadContext } from "../loader.js";
import { accepted } from "./refusal.js";

/**
 * Tells whether git tracks a path below `directory`, or anything under it. Git is asked once, at the
 * first question. Without git or a repository, nothing is tracked.
 */
export function trackedUnder(directory: string, context: LoadContext): (path: string) => Promise<boolean> {
  let tracked: Promise<Set<string>> | undefined;
  return async (path) => {
    tracked ??= listTracked(directory, context).catch(() => {
      context.signal?.throwIfAborted();
      return new Set();
    });
    return (await tracked).has(path);
  };
}

/** The tracked files that an ignore rule matches, and the folders on their way. */
async function listTracked(directory: string, context: LoadContext): Promise<Set<string>> {
  const { files, signal } = context;
  const { openRepository, splitAtNul } = await import("../git/repository.js");
  const git = await openRepository(context);
  const realOf = async (place: string): Promise<string> =>
    accepted(await files.stat(place, { signal })).realPath;
  const way = relativePath(await realOf("."), await realOf(directory));
  const listing = ["ls-files", "-z", "--cached", "--ignored", "--exclude-standard"];
  const paths = new Set<string>();
  for (const file of splitAtNul(await git.text([...listing, "--", `:(literal)${way}`]))) {
    const below = way === "." ? file : file.slice(way.length + 1);
    for (let end = below.length; end > 0; end = below.lastIndexOf("/", end - 1))
      paths.add(below.slice(0, end));
  }
  return paths;
}
