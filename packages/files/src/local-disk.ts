import fs from "node:fs";
import path from "node:path";
import { type DiskOperations, kindOf } from "./disk-operations.js";

// File systems that answer from this machine's own memory or disks.
const LOCAL_TYPES =
  /^(?:ext[234]|xfs|btrfs|zfs|f2fs|bcachefs|overlay|squashfs|erofs|vfat|exfat|ntfs3|\w*tmpfs|ramfs|rootfs|proc|sysfs|devpts|cgroup2?|mqueue)$/;
const MOUNTS_TRUSTED_MS = 2000;

let mounts: { readAt: number; others: Set<string> | undefined; passed: Set<string> } | undefined;

/**
 * Whether looking a path up cannot hang: on Linux, with no network or FUSE mount on its way. Such a
 * look-up takes microseconds, and handing it to a thread would cost fifty times as much.
 */
export function isOnLocalDisk(file: string): boolean {
  const now = Date.now();
  if (!mounts || Math.abs(now - mounts.readAt) > MOUNTS_TRUSTED_MS)
    mounts = { readAt: now, others: readMounts(), passed: new Set() };
  return mounts.others !== undefined && avoids(mounts.others, file, mounts.passed);
}

/** The same for a file that is known to be no link, with no look at the file itself. */
export function isInLocalDirectory(file: string): boolean {
  return isOnLocalDisk(path.dirname(file)) && mounts?.others?.has(file) === false;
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

/**
 * Goes down the path one name at a time. A link could lead anywhere, so it counts as a no.
 * `passed` collects the directories on the way, which need no second look.
 */
export function avoids(
  mountPoints: ReadonlySet<string>,
  file: string,
  passed: Set<string> = new Set(),
): boolean {
  if (mountPoints.size === 0 || passed.has(file)) return true;
  if (mountPoints.has("/")) return false;
  let place = "/";
  try {
    for (const name of file.split("/").filter(Boolean)) {
      place = path.join(place, name);
      if (passed.has(place)) continue;
      if (mountPoints.has(place)) return false;
      const stats = fs.lstatSync(place, { throwIfNoEntry: false });
      if (!stats) return true;
      if (stats.isSymbolicLink()) return false;
      if (stats.isDirectory()) passed.add(place);
    }
    return true;
  } catch {
    return false;
  }
}

export type LookUp = Exclude<keyof DiskOperations, "read">;

/**
 * The look-ups, on the calling thread.
 * Most find nothing, and say so with `undefined`: an error would be the larger part of their cost.
 */
export const directLookUps: {
  [Name in LookUp]: (file: string) => Awaited<ReturnType<DiskOperations[Name]>> | undefined;
} = {
  // `existsSync` is the cheaper yes. Only `statSync` tells an absent file from one that cannot be reached.
  realpath: (file) =>
    fs.existsSync(file) || fs.statSync(file, { throwIfNoEntry: false })
      ? fs.realpathSync.native(file)
      : undefined,
  readlink: (file) => fs.lstatSync(file, { throwIfNoEntry: false }) && fs.readlinkSync(file),
  stat(file) {
    const stats = fs.statSync(file, { throwIfNoEntry: false });
    return stats && { kind: kindOf(stats), size: stats.size };
  },
  list: (file) =>
    fs.readdirSync(file, { withFileTypes: true }).map((entry) => ({ name: entry.name, kind: kindOf(entry) })),
};
