import { spawnSync } from "node:child_process";

// What an outer npm or pnpm says about itself would redirect the ones started here.
const OUTER =
  /^(?:BRIEFKIT_BOOTSTRAP|INIT_CWD|NODE_PATH|npm_(?:package_|lifecycle_|execpath|config_(?:user_agent|local_prefix|loglevel)))/i;

/** Runs a program as a user would, and throws with its output if it fails. */
export function run(cwd: string, program: string, ...args: string[]) {
  const env = Object.fromEntries(Object.entries(process.env).filter(([name]) => !OUTER.test(name)));
  const { status, stdout, stderr, error } = spawnSync(program, args, { cwd, env, encoding: "utf8" });
  if (status !== 0) throw new Error(`${program} ${args.join(" ")} failed:\n${error ?? ""}${stdout}${stderr}`);
  return stdout;
}
