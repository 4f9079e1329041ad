import path from "node:path";

let fromSystem: string | undefined;

/** The user's own directory, or nothing where the system knows none. */
export function userDirectory(): string | undefined {
  const fromEnvironment = process.platform === "win32" ? process.env.USERPROFILE : process.env.HOME;
  if (fromEnvironment) return fromEnvironment;
  try {
    fromSystem ??= process.getBuiltinModule("node:os").userInfo().homedir;
    return fromSystem || undefined;
  } catch {
    return undefined;
  }
}

/** Expands a leading `~`. */
export function expandTilde(file: string, userDir?: string): string {
  const directory = /^~(?:$|[/\\])/.test(file) ? (userDir ?? userDirectory()) : undefined;
  return directory === undefined ? file : path.join(directory, file.slice(1));
}

/** The way from one absolute path to another, with `/` on every system. */
export function relativePath(from: string, to: string): string {
  return path.relative(from, to).replaceAll(path.sep, "/") || ".";
}

/** Whether an absolute path is a directory or lies under it, by spelling alone. */
export function isInside(directory: string, file: string, system: path.PlatformPath = path): boolean {
  const way = system.relative(directory, file);
  return way !== ".." && !way.startsWith(`..${system.sep}`) && !system.isAbsolute(way);
}

/** Whether an absolute path is on a share or a device. Merely looking one up makes Windows log in to its server. */
export function isNetworkPath(file: string, system: path.PlatformPath = path): boolean {
  return system.sep === "\\" && /^[\\/]{2}/.test(file);
}
