import fs from "node:fs";
import { codeOf } from "@briefkit/text";

const OWNER = /^([0-9a-f]{12})-(\d+)-[0-9a-f]+$/;
let machine: string | undefined;

/** A name that no other writer has, and that says which process made it. */
export function newOwnerName(): string {
  const unique = process.getBuiltinModule("node:crypto").randomBytes(6).toString("hex");
  return `${machineId()}-${process.pid}-${unique}`;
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

function machineId(): string {
  machine ??= process
    .getBuiltinModule("node:crypto")
    .createHash("sha256")
    .update(process.getBuiltinModule("node:os").hostname() + processNamespace())
    .digest("hex")
    .slice(0, 12);
  return machine;
}

/** Containers can share a host name and a home, and still not see each other's processes. */
function processNamespace(): string {
  try {
    return fs.readlinkSync("/proc/self/ns/pid");
  } catch {
    return "";
  }
}
