import { spawn } from "node:child_process";
import type { Answer, Operation } from "./disk.js";
import { diskOperations, kindOf } from "./disk-operations.js";

type Reply<T> = "started" | { value: T } | { error: { code?: string; message: string } };

// Bundlers that keep function names add calls to __name.
const PROGRAM = `
const __name = (value) => value;
process.once("disconnect", () => process.kill(process.pid, "SIGKILL"));
process.once("message", ({ name, args }) => {
  process.send("started");
  (${diskOperations})(require("node:fs"), ${kindOf}, false)[name](...args).then(
    (value) => process.send({ value }),
    ({ code, message }) => process.send({ error: { code, message } }),
  );
});`;

/** Runs one disk operation in a process of its own, which unlike a thread can be killed. */
export function startInChild<Name extends Operation>(
  name: Name,
  args: unknown[],
): { started: Promise<void>; answer: Promise<Answer<Name>>; kill(): void } {
  const child = spawn(process.execPath, ["--input-type=commonjs", "-e", PROGRAM], {
    stdio: ["ignore", "ignore", "ignore", "ipc"],
    serialization: "advanced",
    windowsHide: true,
  });
  const answer = new Promise<Answer<Name>>((resolve, reject) => {
    child.on("error", reject).on("exit", () => reject(new Error("the reading process ended early")));
    child.on("message", (reply: Reply<Answer<Name>>) => {
      if (reply === "started") return;
      if ("value" in reply) resolve(reply.value);
      else reject(Object.assign(new Error(reply.error.message), { code: reply.error.code }));
    });
  });
  const started = new Promise<void>((resolve) => {
    child.once("message", () => resolve());
    answer.catch(() => resolve());
  });
  child.send({ name, args });
  return {
    started,
    answer,
    kill() {
      child.kill("SIGKILL");
      if (child.connected) child.disconnect();
      child.unref();
    },
  };
}
