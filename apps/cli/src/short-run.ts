import { userDirectory } from "@briefkit/files";

type Bindings = { binding(name: "v8"): { setFlagsFromString(flags: string): void } };

// Each budget is about thirty times the default: a large input still spends it within some milliseconds.
const PATIENT = "--wasm-tiering-budget=50000000";
// Only budgets are safe to change in a running process: switching a tier on or off can crash it.
// V8 prints an error for a flag that it does not know, so only releases that have been tried are listed.
const FLAGS_BY_RELEASE: Readonly<Record<string, string>> = {
  v20: `${PATIENT} --interrupt-budget=4000000`,
};

/**
 * For commands that usually end within milliseconds. V8 would start to optimise their loops just as they
 * finish, and the exit would wait for that.
 */
export function expectShortRun(): void {
  const flags = FLAGS_BY_RELEASE[process.version.slice(0, process.version.indexOf("."))];
  if (!flags) return;
  // Without HOME this loads a module of Node's own, whose stored bytecode holds only under the default flags.
  userDirectory();
  const { noDeprecation } = process;
  try {
    // The public way to this function, node:v8, takes three milliseconds to load.
    process.noDeprecation = true;
    (process as unknown as Bindings).binding("v8").setFlagsFromString(flags);
    process.noDeprecation = noDeprecation;
  } catch {
    // Only time is lost.
  }
}
