import fs from "node:fs";
import path from "node:path";
import { codeOf } from "@briefkit/text";
import { newOwnerName, ownerIsDead } from "./owner.js";
import { callsFor } from "./write-calls.js";
import { pause, prepareTarget, unlessMissing, unwritable } from "./write-target.js";

export interface WriteOptions {
  /** Write only if the file still holds these bytes, or with `null` only if there is no file. */
  ifBytes?: Uint8Array | null;
  /** For a new file. One that exists keeps its own. */
  mode?: number;
  signal?: AbortSignal;
}

const DRAFT_PREFIX = ".briefkit-draft-";
const ABANDONED_MS = 60 * 60 * 1000;

/**
 * Replaces a file so that any crash leaves the old bytes or the new. Its link, mode and owner stay, and
 * missing folders are made. Returns false when `ifBytes` does not hold. It applies no deny list.
 */
export function writeAtomically(
  file: string,
  data: string | Uint8Array,
  options: WriteOptions = {},
): Promise<boolean> {
  return replace(file, data, { ...options, durable: true });
}

/** For what can be worked out again. It is atomic if a process is killed, but does not wait for the disk. */
export async function writeDisposable(file: string, data: string, mode: number): Promise<void> {
  await replace(file, data, { mode, durable: false });
}

async function replace(
  file: string,
  data: string | Uint8Array,
  { ifBytes, mode = 0o666, signal, durable }: WriteOptions & { durable: boolean },
): Promise<boolean> {
  let draft: string | undefined;
  try {
    signal?.throwIfAborted();
    const target = await prepareTarget(path.resolve(file));
    const old = await unlessMissing(callsFor(target).stat(target));
    if (old && ifBytes === null) return false;
    if (old && !old.isFile()) throw new Error("it is not a regular file");
    // A rename would replace a file that its owner has made read-only.
    if (old) await callsFor(target).access(target, fs.constants.W_OK);
    const dir = path.dirname(target);
    await sweepDrafts(dir);
    draft = path.join(dir, DRAFT_PREFIX + newOwnerName());
    if (durable) await writeDraft(draft, data, old, mode);
    else await callsFor(draft).writeFile(draft, data, { flag: "wx", mode });
    signal?.throwIfAborted();
    const written = ifBytes === null ? await putNew(draft, target) : await putOver(draft, target, ifBytes);
    if (written && ifBytes !== null) draft = undefined;
    if (written && durable) await syncDirectory(dir);
    return written;
  } catch (error) {
    signal?.throwIfAborted();
    throw unwritable(file, error);
  } finally {
    if (draft)
      await callsFor(draft)
        .unlink(draft)
        .catch(() => {});
  }
}

async function writeDraft(
  draft: string,
  data: string | Uint8Array,
  old: fs.Stats | undefined,
  mode: number,
): Promise<void> {
  const handle = await fs.promises.open(draft, "wx", old ? old.mode & 0o777 : mode);
  try {
    // Only root may give a file away, and some file systems have no modes.
    if (old)
      await handle
        .chown(old.uid, old.gid)
        .catch(() => handle.chown(-1, old.gid))
        .catch(() => {});
    if (old) await handle.chmod(old.mode & 0o7777).catch(() => {});
    await handle.writeFile(data);
    await handle.sync();
  } finally {
    await handle.close();
  }
}

/** Unlike a rename, a hard link fails if the name has been taken meanwhile. */
async function putNew(draft: string, target: string): Promise<boolean> {
  try {
    await callsFor(draft).link(draft, target);
    return true;
  } catch (error) {
    return codeOf(error) === "EEXIST" ? false : putOver(draft, target, null);
  }
}

async function putOver(
  draft: string,
  target: string,
  ifBytes: Uint8Array | null | undefined,
): Promise<boolean> {
  for (let attempt = 1; ; attempt++) {
    try {
      // Both calls block, so that nothing widens the gap in which a writer without our lock can slip in.
      if (ifBytes !== undefined && !holds(target, ifBytes)) return false;
      fs.renameSync(draft, target);
      return true;
    } catch (error) {
      // Windows refuses while an editor, indexer or virus scanner has the file open.
      const passing =
        process.platform === "win32" && ["EPERM", "EACCES", "EBUSY"].includes(codeOf(error) ?? "");
      if (!passing || attempt === 10) throw error;
      await pause(attempt * 20);
    }
  }
}

function holds(file: string, bytes: Uint8Array | null): boolean {
  const found = fs.statSync(file, { throwIfNoEntry: false });
  if (!found || !bytes) return !found && !bytes;
  return found.isFile() && found.size === bytes.length && fs.readFileSync(file).equals(bytes);
}

async function syncDirectory(dir: string): Promise<void> {
  // Windows and some network file systems cannot, and the write itself has succeeded.
  const handle = await fs.promises.open(dir, "r").catch(() => undefined);
  await handle?.sync().catch(() => {});
  await handle?.close().catch(() => {});
}

/** Whether a name is that of a write under way, or of what a killed writer left. */
export function isDraft(name: string): boolean {
  return name.startsWith(DRAFT_PREFIX);
}

/** Removes what killed writers left. */
async function sweepDrafts(dir: string): Promise<void> {
  const names = await callsFor(dir)
    .readdir(dir)
    .catch(() => []);
  for (const name of names.filter(isDraft)) {
    const file = path.join(dir, name);
    const age = await callsFor(file)
      .stat(file)
      .then(
        ({ mtimeMs }) => Date.now() - mtimeMs,
        () => 0,
      );
    if (age > ABANDONED_MS || ownerIsDead(name.slice(DRAFT_PREFIX.length)))
      await callsFor(file)
        .unlink(file)
        .catch(() => {});
  }
}
