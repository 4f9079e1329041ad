import fs from "node:fs";
import path from "node:path";
import { type DiskOperations, kindOf } from "./disk-operations.js";

// File systems that answer from this machine's own memory or disks.
const LOCAL_TYPES =
  /^(?:ext[234]|xfs|btrfs|zfs|f2fs|bcachefs|overlay|squashfs|erofs|vfat|exfat|ntfs3|\w*tmpfs|ramfs|rootfs|proc|sysfs|devpts|cgroup2?|mqueue)$/;
const MOUNTS_TRUSTED_MS = 2000;

let mounts: { readAt: number; others: Set<string> | undefined } | undefined;
let missing: Error | undefined;

/**
 * Whether looking a path up cannot hang: on Linux, with no network or FUSE mount on its way. Such a
 * look-up takes microseconds, and handing it to a thread would cost fifty times as much.
 */
export function isOnLocalDisk(file: string): boolean {
  const now = Date.now();
  if (!mounts || Math.abs(now - mounts.readAt) > MOUNTS_TRUSTED_MS)
    mounts = { readAt: now, others: readMounts() };
  return mounts.others !== undefined && avoids(mounts.others, file);
}

function readMounts(): Set<string> | undefined {
  try {
    return process.platform === "linux"
      ? otherMounts(fs.readFileSync("/proc/self/mounts", "utf8"))
      : undefined;
  } catch {
    return undefined;
  }
}

/** The mount points in a mount table that are not known to be local. */
export function otherMounts(table: string): Set<string> {
  const points = new Set<string>();
  for (const line of table.split("\n")) {
    const [, point, type] = line.split(" ", 3);
    if (point === undefined || LOCAL_TYPES.test(type ?? "")) continue;
    points.add(
      point.replace(/\\([0-7]{3})/g, (_, octal: string) => String.fromCharCode(Number.parseInt(octal, 8))),
    );
  }
  return points;
}

/** Goes down the path one name at a time. A link could lead anywhere, so it counts as a no. */
export function avoids(mountPoints: ReadonlySet<string>, file: string): boolean {
  if (mountPoints.size === 0) return true;
  let place = "/";
  try {
    for (const name of file.split("/")) {
      place = path.join(place, name);
      if (mountPoints.has(place)) return false;
      const stats = fs.lstatSync(place, { throwIfNoEntry: false });
      if (!stats) return true;
      if (stats.isSymbolicLink()) return false;
    }
    return true;
  } catch {
    return false;
  }
}

/** Most look-ups find nothing, and a new error for each is the larger part of their cost. */
function present(stats: fs.Stats | undefined): fs.Stats {
  if (stats) return stats;
  missing ??= Object.assign(new Error("no such file or directory"), { code: "ENOENT" });
  throw missing;
}

/** The look-ups, on the calling thread. Reading a file's content always goes to another, under its deadline. */
export const directLookUps: Omit<DiskOperations, "read"> = {
  realpath: async (file) =>
    present(fs.statSync(file, { throwIfNoEntry: false })) && fs.realpathSync.native(file),
  readlink: async (file) => present(fs.lstatSync(file, { throwIfNoEntry: false })) && fs.readlinkSync(file),
  async stat(file) {
    const stats = present(fs.statSync(file, { throwIfNoEntry: false }));
    return { kind: kindOf(stats), size: stats.size };
  },
  list: async (file) =>
    fs.readdirSync(file, { withFileTypes: true }).map((entry) => ({ name: entry.name, kind: kindOf(entry) })),
};
