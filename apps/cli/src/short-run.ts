import { userDirectory } from "@briefkit/files";

type Bindings = { binding(name: "v8"): { setFlagsFromString(flags: string): void } };

// About thirty times the defaults: a large input still spends them within some milliseconds.
// Only budgets are safe to change in a running process. Switching a tier on or off can crash it.
const BUDGETS = "--interrupt-budget=4000000 --wasm-tiering-budget=50000000";

let isShort = false;
// Later releases of V8 name the flags otherwise, and print an error for one they don't know.
let maySetFlags = process.version.startsWith("v20.");

/**
 * For commands that usually end within milliseconds. V8 would start to optimise their loops just as they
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
    (process as unknown as Bindings).binding("v8").setFlagsFromString(BUDGETS);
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
