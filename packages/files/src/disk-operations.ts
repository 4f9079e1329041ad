import type * as Fs from "node:fs";
import type { DirEntry } from "./types.js";

export interface Opened {
  kind: DirEntry["kind"];
  size: number;
  /** Absent when the file is not regular, or is over the limit. */
  bytes?: Uint8Array;
}

export interface DiskOperations {
  realpath(path: string): Promise<string>;
  readlink(path: string): Promise<string>;
  stat(path: string): Promise<Opened>;
  list(path: string): Promise<DirEntry[]>;
  read(path: string, maxBytes: number, range?: { start: number; length: number }): Promise<Opened>;
}

export function kindOf(entry: Fs.Stats | Fs.Dirent): DirEntry["kind"] {
  return entry.isFile()
    ? "file"
    : entry.isDirectory()
      ? "directory"
      : entry.isSymbolicLink()
        ? "link"
        : "other";
}

/**
 * Every system call behind a guarded read. A child process runs its source, so it uses nothing outside itself.
 * On a `local` disk, only opening and reading a file are worth the trip to a thread.
 */
export function diskOperations(fs: typeof Fs, kindOfEntry: typeof kindOf, local: boolean): DiskOperations {
  type Done<T> = (error: Error | null, value: T) => void;
  const call = <T>(start: (done: Done<T>) => void): Promise<T> =>
    new Promise((resolve, reject) => start((error, value) => (error ? reject(error) : resolve(value))));

  async function readFrom(fd: number, start: number, length: number): Promise<Uint8Array> {
    const bytes = Buffer.allocUnsafe(length);
    let filled = 0;
    while (filled < length) {
      const count = await call<number>((done) =>
        fs.read(fd, bytes, filled, length - filled, start + filled, done),
      );
      if (count === 0) break;
      filled += count;
    }
    return bytes.subarray(0, filled);
  }

  return {
    realpath: (path) => call((done) => fs.realpath.native(path, done)),
    readlink: (path) => call((done) => fs.readlink(path, done)),
    async stat(path) {
      const stats = await call<Fs.Stats>((done) => fs.stat(path, done));
      return { kind: kindOfEntry(stats), size: stats.size };
    },
    async list(path) {
      const entries = await call<Fs.Dirent[]>((done) => fs.readdir(path, { withFileTypes: true }, done));
      return entries.map((entry) => ({ name: entry.name, kind: kindOfEntry(entry) }));
    },
    async read(path, maxBytes, range) {
      // A FIFO must not block the open, and a link swapped in after the check must not be followed.
      const { O_RDONLY, O_NONBLOCK = 0, O_NOFOLLOW = 0, O_NOCTTY = 0 } = fs.constants;
      const fd = await call<number>((done) =>
        fs.open(path, O_RDONLY | O_NONBLOCK | O_NOFOLLOW | O_NOCTTY, done),
      );
      try {
        const stats = local ? fs.fstatSync(fd) : await call<Fs.Stats>((done) => fs.fstat(fd, done));
        const opened = { kind: kindOfEntry(stats), size: stats.size };
        if (!stats.isFile() || (!range && stats.size > maxBytes)) return opened;
        const { start, length } = range ?? { start: 0, length: stats.size };
        const bytes = await readFrom(fd, start, Math.max(0, Math.min(length, stats.size - start)));
        return { ...opened, bytes };
      } finally {
        if (local) fs.closeSync(fd);
        else await call<undefined>((done) => fs.close(fd, () => done(null, undefined)));
      }
    },
  };
}
