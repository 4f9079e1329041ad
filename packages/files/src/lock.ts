import fs from "node:fs";
import path from "node:path";
import { BriefkitError, codeOf } from "@briefkit/text";
import { newOwnerName, ownerIsDead } from "./owner.js";
import { callsFor } from "./write-calls.js";
import { pause, prepareTarget, unlessMissing, unwritable } from "./write-target.js";

/*
 * A lock is a folder of tickets. A writer puts its own there, and holds the lock if it then sees no other.
 * No two tickets share a name, so clearing a dead writer's can never remove a living one's, which is
 * the race in locks that are a single name.
 */

export interface LockTimes {
  /** How often a holder touches its ticket. */
  heartbeatMs: number;
  /** A ticket untouched for this long is a dead writer's, from whatever machine. */
  silentMs: number;
  /** How long to wait for one living holder. */
  patienceMs: number;
}

const TIMES: LockTimes = { heartbeatMs: 1000, silentMs: 10_000, patienceMs: 30_000 };

/** Runs `work` while no other briefkit writer, in any process, holds the lock of `file`. Not reentrant. */
export function withLock<T>(
  file: string,
  work: () => Promise<T>,
  { signal }: { signal?: AbortSignal } = {},
): Promise<T> {
  return withTimedLock(file, work, TIMES, signal);
}

export async function withTimedLock<T>(
  file: string,
  work: () => Promise<T>,
  times: LockTimes,
  signal?: AbortSignal,
): Promise<T> {
  const ticket = await acquire(file, times, signal).catch((error: unknown) => {
    signal?.throwIfAborted();
    throw error instanceof BriefkitError ? error : unwritable(file, error);
  });
  const touch = (): void => fs.utimes(ticket, new Date(), new Date(), () => {});
  const heartbeat = setInterval(touch, times.heartbeatMs).unref();
  try {
    return await work();
  } finally {
    clearInterval(heartbeat);
    await withdraw(ticket);
  }
}

async function acquire(file: string, times: LockTimes, signal?: AbortSignal): Promise<string> {
  signal?.throwIfAborted();
  // Hermes leaves `<file>.lock` behind for flock, so that name is taken and its presence means nothing.
  const folder = `${await prepareTarget(path.resolve(file))}.briefkit-lock`;
  const isTaken = watcher(file, folder, times);
  for (let attempt = 1; ; attempt++) {
    const ticket = path.join(folder, newOwnerName());
    if (!(await isTaken()) && (await offer(ticket))) return ticket;
    await pause(1 + Math.random() * Math.min(attempt * 5, 100));
    signal?.throwIfAborted();
  }
}

async function offer(ticket: string): Promise<boolean> {
  const folder = path.dirname(ticket);
  let held = false;
  try {
    await callsFor(folder)
      .mkdir(folder)
      .catch((error: unknown) => {
        if (codeOf(error) !== "EEXIST") throw error;
      });
    // The writer before may remove the folder at this very moment.
    const placed = await unlessMissing(
      callsFor(ticket)
        .writeFile(ticket, "", { flag: "wx" })
        .then(() => true),
    );
    const tickets = placed ? await unlessMissing(callsFor(folder).readdir(folder)) : undefined;
    held = tickets?.length === 1 && tickets[0] === path.basename(ticket);
    return held;
  } finally {
    if (!held) await withdraw(ticket);
  }
}

async function withdraw(ticket: string): Promise<void> {
  await callsFor(ticket)
    .unlink(ticket)
    .catch(() => {});
  await callsFor(ticket)
    .rmdir(path.dirname(ticket))
    .catch(() => {});
}

/** Says whether a living writer has a ticket, and clears dead ones'. Only our own clock is trusted. */
function watcher(file: string, folder: string, times: LockTimes): () => Promise<boolean> {
  const seen = new Map<string, { since: number; touched: number; quietSince: number }>();
  return async () => {
    let taken = false;
    for (const name of (await unlessMissing(callsFor(folder).readdir(folder))) ?? []) {
      const ticket = path.join(folder, name);
      const touched = (await unlessMissing(callsFor(ticket).lstat(ticket)))?.mtimeMs;
      if (touched === undefined) continue;
      const now = performance.now();
      const last = seen.get(name);
      const state = {
        since: last?.since ?? now,
        touched,
        quietSince: last?.touched === touched ? last.quietSince : now,
      };
      seen.set(name, state);
      if (ownerIsDead(name) || now - state.quietSince > times.silentMs) {
        await unlessMissing(callsFor(ticket).unlink(ticket));
      } else if (now - state.since > times.patienceMs) {
        const reason = `has been locked by another writer for ${times.patienceMs / 1000} s`;
        throw new BriefkitError("locked", reason, { path: file, fix: "Try again when it has finished." });
      } else taken = true;
    }
    return taken;
  };
}
