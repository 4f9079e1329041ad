// For thousands of files, where the trip to a thread and back would cost more than all the other work on each.
import fs from "node:fs";
import { decodePlain } from "./decode.js";
import { isInLocalDirectory } from "./local-disk.js";
import type { Decoded } from "./types.js";

const LARGEST = 2 ** 20;

let buffer: Buffer | undefined;

/** Whether an absolute path is a regular file, and no link, on a disk of this machine. */
export function isPlainLocalFile(file: string): boolean {
  try {
    return isInLocalDirectory(file) && fs.lstatSync(file).isFile();
  } catch {
    return false;
  }
}

/**
 * Reads a small file on this thread, with no deadline and no deny list: the caller has just seen that it is a
 * regular file in a local directory, and may be read. Undefined if anything is unusual, which a guarded read then deals with.
 */
export function readPlainFile(file: string): Decoded | undefined {
  const bytes = readSmall(file);
  return bytes && decodePlain(bytes);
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
