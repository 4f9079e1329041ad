import path from "node:path";
import fastGlob from "fast-glob";

const START = path.resolve("/");
const DIRECTORIES_AT_ONCE = 8;
// `**` matches no line break, and fast-glob reads a backslash as a separator.
const UNSAFE_IN_GLOB = /[%\\:\n\r\u2028\u2029]/g;

type Readdir = (
  directory: string,
  options: unknown,
  done: (error: unknown, entries?: unknown) => void,
) => void;

/**
 * Every directory of a tree, as a relative path; the top one is `""`. fast-glob lists each through
 * `visit`, which names the subdirectories to enter, so a pruned one is never opened.
 */
export async function traverse(
  visit: (way: string) => Promise<string[]>,
  { inOrder }: { inOrder: boolean },
): Promise<string[]> {
  const readdir: Readdir = (directory, _options, done) => {
    const way = decodeURIComponent(directory.slice(START.length).replaceAll(path.sep, "/"));
    visit(way).then(
      (names) => done(null, names.map(directoryEntry)),
      (error: unknown) => done(new Error("the walk failed", { cause: error })),
    );
  };
  const below = await fastGlob("**", {
    cwd: START,
    dot: true,
    onlyDirectories: true,
    followSymbolicLinks: false,
    unique: false,
    concurrency: inOrder ? 1 : DIRECTORIES_AT_ONCE,
    fs: { readdir: readdir as fastGlob.FileSystemAdapter["readdir"] },
  }).catch((error: Error) => {
    throw error.cause ?? error;
  });
  return ["", ...below.map(decodeURIComponent)];
}

function directoryEntry(name: string): object {
  return {
    name: name.replace(UNSAFE_IN_GLOB, encodeURIComponent),
    isDirectory: () => true,
    isFile: () => false,
    isSymbolicLink: () => false,
  };
}
