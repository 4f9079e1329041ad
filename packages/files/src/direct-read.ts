// Reads on the calling thread, for when the trip to another and back would cost more than all the work on a file.
import fs from "node:fs";
import { decodePlain } from "./decode.js";
import { isInLocalDirectory } from "./local-disk.js";
import type { Decoded } from "./types.js";

const LARGEST = 2 ** 20;

let buffer: Buffer | undefined;

/** Whether an absolute path is a regular file, and no link, on a disk of this machine. */
export function isPlainLocalFile(file: string): boolean {
  return isInLocalDirectory(file) && Number.isFinite(plainSizeOf(file));
}

/**
 * Reads a small file with no deadline and no deny list: the caller has just seen that it is a regular file in a
 * local directory, and may be read. Undefined if anything is unusual, which a guarded read then deals with.
 */
export function readPlainFile(file: string): Decoded | undefined {
  const bytes = readSmall(file);
  return bytes && decodePlain(bytes);
}

/** Undefined unless it is a small regular file on a local disk. The path must hold no link. */
export function readSmallLocalFile(realPath: string, maxBytes: number): Buffer | undefined {
  const bytes =
    isInLocalDirectory(realPath) && plainSizeOf(realPath) < Math.min(LARGEST, maxBytes + 1)
      ? readSmall(realPath)
      : undefined;
  return bytes && Buffer.from(bytes);
}

/** Infinite for anything but a regular file. */
function plainSizeOf(file: string): number {
  try {
    const stats = fs.lstatSync(file);
    return stats.isFile() ? stats.size : Number.POSITIVE_INFINITY;
  } catch {
    return Number.POSITIVE_INFINITY;
  }
}

function readSmall(file: string): Buffer | undefined {
  buffer ??= Buffer.allocUnsafe(LARGEST);
  try {
    const { O_RDONLY, O_NONBLOCK, O_NOFOLLOW, O_NOCTTY } = fs.constants;
    const fd = fs.openSync(file, O_RDONLY | O_NONBLOCK | O_NOFOLLOW | O_NOCTTY);
    try {
      // Reading at an offset fails on a FIFO, and a device fills the buffer.
      for (let size = 0; size < LARGEST; ) {
        const count = fs.readSync(fd, buffer, size, LARGEST - size, size);
        if (count === 0) return buffer.subarray(0, size);
        size += count;
      }
      return undefined;
    } finally {
      fs.closeSync(fd);
    }
  } catch {
    return undefined;
  }
}
