import fs from "node:fs";
import { codeOf } from "@briefkit/text";

const OWNER = /^([0-9a-f]{12})-(\d+)-[0-9a-f]+$/;
let machine: string | undefined;

/** A name that no other writer has, and that says which process made it. */
export function newOwnerName(): string {
  return `${machineId()}-${process.pid}-${hex(BigInt(Math.floor(Math.random() * 2 ** 48)))}`;
}

/** Whether the process that made a name is certainly gone. Of another machine's we cannot know. */
export function ownerIsDead(name: string): boolean {
  const [, id, pid] = OWNER.exec(name) ?? [];
  if (id !== machineId()) return false;
  try {
    process.kill(Number(pid), 0);
    return false;
  } catch (error) {
    return codeOf(error) === "ESRCH";
  }
}

/** An FNV hash, since loading node:crypto would cost a short command a tenth of its time. */
function machineId(): string {
  if (machine) return machine;
  let hash = 0xcbf29ce484222325n;
  for (const byte of Buffer.from(hostName() + processNamespace())) {
    hash = BigInt.asUintN(64, (hash ^ BigInt(byte)) * 0x100000001b3n);
  }
  machine = hex(hash);
  return machine;
}

function hex(value: bigint): string {
  return BigInt.asUintN(48, value).toString(16).padStart(12, "0");
}

function hostName(): string {
  try {
    return fs.readFileSync("/proc/sys/kernel/hostname", "utf8").trimEnd();
  } catch {
    return process.getBuiltinModule("node:os").hostname();
  }
}

/** Containers can share a host name and a home, and still not see each other's processes. */
function processNamespace(): string {
  try {
    return fs.readlinkSync("/proc/self/ns/pid");
  } catch {
    return "";
  }
}
