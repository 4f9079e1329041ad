import path from "node:path";
import { BriefkitError, codeOf, messageOf } from "@briefkit/text";
import { callsFor } from "./write-calls.js";

const PERMISSION = ["permission denied", "Check the owner and mode of the file and of its folder."] as const;
const NOT_A_FOLDER = ["a part of its path is not a folder", "Check the path."] as const;
const CAUSES: Readonly<Record<string, readonly [reason: string, fix: string]>> = {
  ENOSPC: ["the disk is full", "Free some space and try again."],
  EDQUOT: ["the disk quota is used up", "Free some space and try again."],
  EFBIG: ["it would pass the limit on file size", "Raise the limit (ulimit -f) and try again."],
  EROFS: ["the file system is read-only", "Use a place that can be written."],
  EACCES: PERMISSION,
  EPERM: PERMISSION,
  ENOTDIR: NOT_A_FOLDER,
  EEXIST: NOT_A_FOLDER,
  ELOOP: ["it is a link that leads in a circle", "Repair the link."],
};

export function unwritable(file: string, cause: unknown): BriefkitError {
  const [reason, fix] = CAUSES[codeOf(cause) ?? ""] ?? [messageOf(cause)];
  const advice = fix ? `It was left as it was. ${fix}` : "It was left as it was.";
  return new BriefkitError("unwritable", `cannot be written: ${reason}`, { path: file, fix: advice, cause });
}

/** Where a write to `file` lands after links, even to nothing yet. Its folder is made if need be. */
export async function prepareTarget(file: string): Promise<string> {
  const real = await unlessMissing(callsFor(file).realpath(file));
  if (real) return real;
  await makeFolder(path.dirname(file));
  const dir = await callsFor(file).realpath(path.dirname(file));
  const linked = await callsFor(file)
    .readlink(file)
    .catch(() => undefined);
  return linked ? prepareTarget(path.resolve(dir, linked)) : path.join(dir, path.basename(file));
}

/** With `recursive`, Node reports a full or read-only disk as a missing folder. */
async function makeFolder(folder: string, hasParent = false): Promise<void> {
  try {
    await callsFor(folder).mkdir(folder);
  } catch (error) {
    if (
      await callsFor(folder)
        .stat(folder)
        .then(
          (found) => found.isDirectory(),
          () => false,
        )
    )
      return;
    if (hasParent || codeOf(error) !== "ENOENT" || folder === path.dirname(folder)) throw error;
    await makeFolder(path.dirname(folder));
    await makeFolder(folder, true);
  }
}

export function unlessMissing<T>(work: Promise<T>): Promise<T | undefined> {
  return work.catch((error: unknown) => {
    if (codeOf(error) !== "ENOENT") throw error;
    return undefined;
  });
}

export function pause(milliseconds: number): Promise<void> {
  return new Promise((resolve) => setTimeout(resolve, milliseconds));
}
