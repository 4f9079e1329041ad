import { userDirectory } from "@briefkit/files";

type Bindings = { binding(name: "v8"): { setFlagsFromString(flags: string): void } };

// Thirty times the default: a large input still reaches it within a few milliseconds.
const BYTECODE_BEFORE_OPTIMISING = 4_000_000;

/**
 * For commands that usually end within milliseconds. V8 would start to optimise their loops just
 * as they finish, and the exit would wait for that: a fifth of the whole run.
 */
export function expectShortRun(): void {
  // Later releases of V8 name the flag otherwise, and print an error for one they don't know.
  if (!process.version.startsWith("v20.")) return;
  // Without HOME this loads a module of Node's own, whose stored bytecode holds only under the default flags.
  userDirectory();
  const { noDeprecation } = process;
  try {
    // The public way to this function, node:v8, takes three milliseconds to load.
    process.noDeprecation = true;
    (process as unknown as Bindings)
      .binding("v8")
      .setFlagsFromString(`--interrupt-budget=${BYTECODE_BEFORE_OPTIMISING}`);
    process.noDeprecation = noDeprecation;
  } catch {
    // Only time is lost.
  }
}
