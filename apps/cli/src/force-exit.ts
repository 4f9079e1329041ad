import { Worker } from "node:worker_threads";

const HEAD_START_MS = 200;
const GIVE_UP_MS = 1500;

/** Calls the C library's `exit`, the one way to it that skips Node's own shutdown. Its source also runs in a worker. */
function exitThroughLibc(code: number): void {
  process.emitWarning = () => {};
  const wasi = new (process.getBuiltinModule("node:wasi").WASI)({ version: "preview1", returnOnExit: false });
  const { Memory } = Reflect.get(globalThis, "WebAssembly") as { Memory: new (size: object) => object };
  wasi.initialize({ exports: { memory: new Memory({ initial: 0 }) } });
  wasi.wasiImport.proc_exit(code);
}

/**
 * Ends the process while a file thread is stuck in the kernel. Every exit waits for that thread, but
 * only the first caller does: so a worker goes first and waits, and then this thread gets through.
 * Where the C library allows no second caller, the process is killed instead. The output is complete by then.
 */
export function forceExit(code: number): void {
  new Worker(`setTimeout(() => process.kill(process.pid, "SIGKILL"), ${GIVE_UP_MS})`, { eval: true }).on(
    "online",
    () => {
      const firstCaller = new Worker(`(${exitThroughLibc})(${code})`, { eval: true });
      firstCaller.on("error", () => {}).on("online", () => setTimeout(exitThroughLibc, HEAD_START_MS, code));
    },
  );
}
