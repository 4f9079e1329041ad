import { userDirectory } from "@briefkit/files";

type Bindings = { binding(name: "v8"): { setFlagsFromString(flags: string): void } };

// These only put work off, and a large input still gets it within some milliseconds.
// Do not switch a tier of V8 on or off here: that can crash a process that is already running.
const FLAGS = [
  "--interrupt-budget=4000000",
  "--wasm-tiering-budget=50000000",
  "--regexp-tier-up-ticks=200",
  "--no-regexp-peephole-optimization",
];

let isShort = false;
// Later releases of V8 name the flags otherwise, and print an error for one they don't know.
let maySetFlags = process.version.startsWith("v20.");

/**
 * For commands that usually end within milliseconds. V8 would start to optimise their code just as they
 * finish, and the exit would wait for that.
 */
export function expectShortRun(): void {
  isShort = true;
  if (!maySetFlags) return;
  // Without HOME this loads a module of Node's own, whose stored bytecode holds only under the default flags.
  userDirectory();
  const { noDeprecation } = process;
  try {
    // The public way to this function, node:v8, takes three milliseconds to load.
    process.noDeprecation = true;
    (process as unknown as Bindings).binding("v8").setFlagsFromString(FLAGS.join(" "));
    process.noDeprecation = noDeprecation;
  } catch {
    // Only time is lost.
  }
}

export function isShortRun(): boolean {
  return isShort;
}

/** Bytecode that is stored under other flags would be refused. */
export function keepDefaultFlags(): void {
  maySetFlags = false;
}
