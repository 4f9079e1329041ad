import fs from "node:fs";
import { type DiskOperations, diskOperations, kindOf } from "./disk-operations.js";
import { directLookUps, isOnLocalDisk, type LookUp } from "./local-disk.js";

export type Operation = keyof DiskOperations;
export type Answer<Name extends Operation> = Awaited<ReturnType<DiskOperations[Name]>>;

export interface Deadline {
  timeoutMs: number;
  signal?: AbortSignal;
}

// Node has four file threads and no timer frees a stuck one, so two always stay free for the program.
const MAX_IN_FLIGHT = 2;
const DIRECT_LOOK_UPS_PER_TURN = 500;
const GRACE_SHARE = 0.2;
const MAX_TIMER_MS = 2 ** 31 - 1;

const waiting: (() => void)[] = [];
let inFlight = 0;
let stuck = 0;
let directCount = 0;
let missing: Error | undefined;

type Call<Name extends Operation> = (...args: unknown[]) => Promise<Answer<Name>>;

/** Whether a read that timed out still holds a thread. Node cannot exit normally until it lets go. */
export function hasStuckReads(): boolean {
  return stuck > 0;
}

/** Runs one disk operation. Past the deadline it rejects with the code `ETIMEDOUT`. */
export async function onDisk<Name extends Operation>(
  name: Name,
  args: Parameters<DiskOperations[Name]>,
  deadline: Deadline,
): Promise<Answer<Name>> {
  deadline.signal?.throwIfAborted();
  const local = isOnLocalDisk(args[0]);
  if (local && name !== "read") {
    // A long walk must still let timers and other requests have their turn.
    if (++directCount % DIRECT_LOOK_UPS_PER_TURN === 0) await new Promise(setImmediate);
    const answer = directLookUps[name as LookUp](args[0]);
    if (answer !== undefined) return answer as Answer<Name>;
    // Node keeps books on a promise that fails before its caller waits for it.
    await undefined;
    missing ??= Object.assign(new Error("no such file or directory"), { code: "ENOENT" });
    throw missing;
  }
  if (stuck === 0) {
    await takeSlot();
    if (stuck === 0)
      return holdSlot((diskOperations(fs, kindOf, local)[name] as Call<Name>)(...args), deadline);
    releaseSlot();
  }
  const child = (await import("./disk-child.js")).startInChild(name, args);
  const answer = child.started.then(() => withDeadline(child.answer, deadline));
  return answer.finally(child.kill);
}

/** Where a path leads, or nothing if that cannot be told for any reason. */
export async function lookUp(
  name: "realpath" | "readlink",
  file: string,
  deadline: Deadline,
): Promise<string | undefined> {
  try {
    return isOnLocalDisk(file) ? directLookUps[name](file) : await onDisk(name, [file], deadline);
  } catch {
    return undefined;
  }
}

function holdSlot<T>(work: Promise<T>, deadline: Deadline): Promise<T> {
  // The slot follows the thread and not the caller, who may give up sooner.
  const held = withDeadline(work, { timeoutMs: deadline.timeoutMs }, () => {
    stuck++;
    void work.catch(() => {}).then(() => stuck--);
  }).finally(releaseSlot);
  return deadline.signal ? withDeadline(held, { timeoutMs: MAX_TIMER_MS, signal: deadline.signal }) : held;
}

function takeSlot(): Promise<void> | undefined {
  if (inFlight >= MAX_IN_FLIGHT) return new Promise((resolve) => waiting.push(resolve));
  inFlight++;
  return undefined;
}

function releaseSlot(): void {
  const next = waiting.shift();
  if (next) next();
  else inFlight--;
}

function withDeadline<T>(work: Promise<T>, { timeoutMs, signal }: Deadline, onLate?: () => void): Promise<T> {
  return new Promise((resolve, reject) => {
    let settled = false;
    const settle = (finish: () => void): void => {
      settled = true;
      clearTimeout(timer);
      signal?.removeEventListener("abort", abort);
      finish();
    };
    const abort = (): void => settle(() => reject(signal?.reason));
    const expire = (): void => {
      if (settled) return;
      onLate?.();
      settle(() => reject(Object.assign(new Error("timed out"), { code: "ETIMEDOUT" })));
    };
    // In two stages, so that a busy event loop is not mistaken for a slow disk.
    const total = Math.min(timeoutMs, MAX_TIMER_MS);
    let timer = setTimeout(
      () => {
        timer = setTimeout(expire, total * GRACE_SHARE);
      },
      total * (1 - GRACE_SHARE),
    );
    work.then(
      (value) => settle(() => resolve(value)),
      (error: unknown) => settle(() => reject(error)),
    );
    if (signal?.aborted) abort();
    else signal?.addEventListener("abort", abort);
  });
}
