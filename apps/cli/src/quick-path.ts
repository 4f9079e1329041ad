// The command's bundle has this in place of node:path, which walks every path one character at a time.
// In code that has only just started, that was a tenth of a build. Most paths are tidy and need no walk.
import path from "node:path";

// An empty name, `.`, `..`, or a slash at the end.
const UNTIDY = /\/\.{0,2}(?:\/|$)/;

/** Whether a path is absolute, is not the root, and is as `normalize` would give it. */
function isTidy(file: string | undefined): file is string {
  return file?.[0] === "/" && !UNTIDY.test(file);
}

function joinedIfTidy(parts: string[]): string | undefined {
  const joined = parts.join("/");
  return parts[0] && isTidy(joined) ? joined : undefined;
}

const shortCuts: Partial<path.PlatformPath> = {
  join: (...parts) => joinedIfTidy(parts) ?? path.join(...parts),
  normalize: (file) => (isTidy(file) ? file : path.normalize(file)),
  dirname: (file) => (isTidy(file) ? file.slice(0, file.lastIndexOf("/") || 1) : path.dirname(file)),
  basename: (file, ending) =>
    ending === undefined && isTidy(file)
      ? file.slice(file.lastIndexOf("/") + 1)
      : path.basename(file, ending),
  resolve(...parts) {
    const last = parts[parts.length - 1];
    return isTidy(last) ? last : (joinedIfTidy(parts) ?? path.resolve(...parts));
  },
  relative(from, to) {
    if (!isTidy(from) || !isTidy(to)) return path.relative(from, to);
    let up = "";
    let shared = from;
    for (; to !== shared && !to.startsWith(`${shared}/`); up += "../") {
      shared = shared.slice(0, shared.lastIndexOf("/"));
    }
    return to === shared ? up.slice(0, -1) : up + to.slice(shared.length + 1);
  },
};

const quickPath: path.PlatformPath = path.sep === "/" ? { ...path, ...shortCuts } : path;

export default quickPath;
export const isAbsolute: typeof path.isAbsolute = quickPath.isAbsolute;
export const posix: path.PlatformPath = path.posix;
export const resolve: typeof path.resolve = quickPath.resolve;
