import path from "node:path";
import { codeOf, compareText, formatSize } from "@briefkit/text";
import { decodeText } from "./decode.js";
import { readSmallLocalFile } from "./direct-read.js";
import { type Deadline, lookUp, onDisk } from "./disk.js";
import { createGuard } from "./guard.js";
import { once } from "./once.js";
import { expandTilde, userDirectory } from "./paths.js";
import { refusalFor, refuse } from "./refusal.js";
import type { Files, FilesOptions, Located, ReadOptions, Refusal } from "./types.js";

const MIB = 2 ** 20;
const DEFAULT_MAX_BYTES = 16 * MIB;
const DEFAULT_TIMEOUT_MS = 5000;

export function createFiles(options: FilesOptions): Files {
  const root = path.resolve(options.root);
  const { timeoutMs = DEFAULT_TIMEOUT_MS, userDir = userDirectory() } = options;
  const named = [...(options.homes ?? []), ...usualHomes(userDir)];
  const homes = [...new Set(named.map((home) => path.resolve(home)))];
  const userDirs = userDir ? [path.resolve(userDir)] : [];
  // Many callers only read the user's own files, and never need it.
  const guard = once(() => createGuard(root, userDirs, homes, timeoutMs));

  /** Resolves and checks a path, does the work on its real place, and turns disk errors into refusals. */
  async function guarded<T>(
    name: string,
    { origin = "project", signal }: ReadOptions,
    work: (realPath: string, deadline: Deadline) => Promise<T | Refusal>,
  ): Promise<T | Refusal> {
    const file = path.resolve(root, name);
    const deadline = { timeoutMs, signal };
    try {
      const located: Located | Refusal =
        origin === "user"
          ? { ok: true, realPath: await onDisk("realpath", [file], deadline) }
          : await guard().forRead(file, deadline);
      return located.ok ? await work(located.realPath, deadline) : located;
    } catch (error) {
      const target = codeOf(error) === "ENOENT" && (await lookUp("readlink", file, deadline));
      signal?.throwIfAborted();
      // A listing gives such a name with U+FFFD for its bad bytes, and that opens nothing.
      if (!target && codeOf(error) === "ENOENT" && file.includes("\uFFFD"))
        return refuse("missing", "cannot be opened: its name is not valid UTF-8");
      return target
        ? refuse("broken-link", `links to ${target}, which does not exist`)
        : refusalFor(error, timeoutMs);
    }
  }

  const readBytes: Files["readBytes"] = (name, readOptions = {}) =>
    guarded(name, readOptions, async (realPath, deadline) => {
      const { maxBytes = DEFAULT_MAX_BYTES, range } = readOptions;
      // No repository can make the user's own small files hang, and a home has dozens.
      const own =
        readOptions.origin === "user" && !range ? readSmallLocalFile(realPath, maxBytes) : undefined;
      if (own) return { ok: true as const, realPath, bytes: own, size: own.length };
      const { kind, size, bytes } = await onDisk("read", [realPath, maxBytes, range], deadline);
      if (bytes) return { ok: true as const, realPath, bytes, size };
      if (kind === "directory") return refuse("directory", "is a directory");
      if (kind !== "file") return refuse("not-regular", "is a FIFO or device, not a regular file");
      const limit = maxBytes % MIB === 0 && maxBytes > 0 ? `${maxBytes / MIB} MiB` : formatSize(maxBytes);
      return refuse("too-large", `is ${formatSize(size)}, over the limit of ${limit}`, size);
    });

  return {
    root,
    readBytes,
    async readText(name, readOptions) {
      const read = await readBytes(name, readOptions);
      if (!read.ok) return read;
      const decoded = await decodeText(read.bytes);
      return decoded.ok ? { ...decoded, realPath: read.realPath, size: read.size } : decoded;
    },
    list: (name, readOptions = {}) =>
      guarded(name, readOptions, async (realPath, deadline) => {
        const entries = await onDisk("list", [realPath], deadline);
        return { ok: true as const, realPath, entries: entries.sort((a, b) => compareText(a.name, b.name)) };
      }),
    stat: (name, readOptions = {}) =>
      guarded(name, readOptions, async (realPath, deadline) => {
        const { kind, size } = await onDisk("stat", [realPath], deadline);
        return { ok: true as const, realPath, kind, size };
      }),
    deniedReason: (name) => guard().spelled.read(path.resolve(root, name)),
    checkWrite: (name, { signal } = {}) =>
      guard()
        .forWrite(path.resolve(root, name), { timeoutMs, signal })
        .catch((error: unknown) => {
          signal?.throwIfAborted();
          return refusalFor(error, timeoutMs);
        }),
  };
}

/** These hold keys whichever home is in use. */
function usualHomes(userDir: string | undefined): string[] {
  const { HERMES_HOME, LOCALAPPDATA } = process.env;
  const homes = [
    HERMES_HOME?.trim() && expandTilde(HERMES_HOME.trim(), userDir),
    userDir && path.join(userDir, ".hermes"),
    LOCALAPPDATA && path.join(LOCALAPPDATA, "hermes"),
  ];
  return homes.flatMap((home) => home || []);
}
