// Brings a clone that has only Node and npm to an installed, built workspace. Logs go to stderr.
import { spawnSync } from "node:child_process";
import { createHash } from "node:crypto";
import fs from "node:fs";
import path from "node:path";

export const root = path.resolve(import.meta.dirname, "../..");
export const cliPath = path.join(root, "apps/cli/dist/bin.js");

const toolsDir = path.join(root, ".tools");
const pnpmPath = path.join(toolsDir, "node_modules/pnpm/bin/pnpm.cjs");
const GENERATED = new Set(["node_modules", "dist", "coverage", ".turbo"]);
// The outer npm's flags arrive as variables, and would redirect or silence the inner install.
const OUTER_NPM_FLAG =
  /^npm_config_(global|prefix|global_prefix|local_prefix|location|dry_run|omit|install_links|loglevel|json)$/i;

const env = {
  ...Object.fromEntries(Object.entries(process.env).filter(([name]) => !OUTER_NPM_FLAG.test(name))),
  // turbo looks for pnpm on PATH.
  PATH: [path.join(toolsDir, "node_modules/.bin"), process.env.PATH].join(path.delimiter),
  BRIEFKIT_BOOTSTRAP: "1",
  TURBO_TELEMETRY_DISABLED: "1",
  TURBO_NO_UPDATE_NOTIFIER: "1",
  npm_config_update_notifier: "false",
};

/** Runs a program, and ends this process if it fails. `quiet` shows the output only then. */
function run(program, args, { quiet = false, cwd = root } = {}) {
  const stdio = quiet ? ["ignore", "pipe", "pipe"] : "inherit";
  // On Windows npm is a batch file.
  const shell = program === "npm" && process.platform === "win32";
  const result = spawnSync(program, args, { cwd, env, stdio, shell, maxBuffer: 2 ** 28 });
  if (result.status === 0) return;
  if (quiet) process.stderr.write(`${result.stdout ?? ""}${result.stderr ?? ""}`);
  if (result.error) console.error(result.error.message);
  process.exit(result.status ?? 1);
}

export function node(args, options) {
  run(process.execPath, args, options);
}

export function pnpm(args, options) {
  const version = JSON.parse(fs.readFileSync(path.join(root, "package.json"), "utf8")).packageManager;
  whenChanged("pnpm", version, pnpmPath, () => {
    console.error(`Fetching ${version} into .tools/`);
    const flags = ["--prefix", ".", "--no-save", "--no-audit", "--no-fund"];
    run("npm", ["install", ...flags, version], { quiet: true, cwd: toolsDir });
  });
  node([pnpmPath, ...args], options);
}

export function install() {
  const manifests = sourceFiles().filter((file) => /package\.json$|^pnpm-/.test(file));
  whenChanged("install", digest(manifests), path.join(root, "node_modules/.modules.yaml"), () => {
    console.error("Installing dependencies");
    const flags = ["--frozen-lockfile", "--prod=false", "--config.confirmModulesPurge=false"];
    pnpm(["install", ...flags], { quiet: true });
  });
}

export function buildAll() {
  install();
  console.error("Building every package");
  turboBuild();
}

/** The command is bundled from the packages' sources, so it needs none of their builds. */
export function buildCli() {
  install();
  whenChanged("cli", digest(sourceFiles()), cliPath, () => {
    console.error("Building the command");
    turboBuild("--filter=@briefkit/cli");
  });
}

function turboBuild(...flags) {
  pnpm(["exec", "turbo", "run", "build", "--output-logs=errors-only", "--concurrency=100%", ...flags], {
    quiet: true,
  });
}

function whenChanged(name, key, product, work) {
  const stamp = path.join(toolsDir, `${name}.stamp`);
  if (fs.existsSync(product) && fs.existsSync(stamp) && fs.readFileSync(stamp, "utf8") === key) return;
  fs.mkdirSync(toolsDir, { recursive: true });
  work();
  fs.writeFileSync(stamp, key);
}

function sourceFiles() {
  const under = (dir) =>
    fs
      .readdirSync(path.join(root, dir), { withFileTypes: true })
      .filter((entry) => !GENERATED.has(entry.name) && !entry.name.endsWith(".test.ts"))
      .flatMap((entry) => (entry.isDirectory() ? under(`${dir}/${entry.name}`) : `${dir}/${entry.name}`));
  const top = ["package.json", "pnpm-lock.yaml", "pnpm-workspace.yaml", "tsconfig.base.json"];
  return [...top, ...["packages", "apps", "tooling/build"].flatMap(under)];
}

function digest(files) {
  const hash = createHash("sha1");
  for (const file of files) hash.update(file).update(fs.readFileSync(path.join(root, file)));
  return hash.digest("hex");
}
