import { spawnSync } from "node:child_process";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { HOOK_CALLS, SAMPLE } from "./sample.js";

// Runs one command through the launcher. V8 adds what it compiles to the cache that it was given.
const RECORDER = `
process.argv.splice(1, 0, "briefkit");
delete process.binding; // A cache made under other V8 flags would be refused.
const { cachePath, loaded, script } = require(process.env.LAUNCHER);
process.on("exit", () => {
  fs.writeFileSync(cachePath, script.createCachedData());
  fs.writeFileSync("loaded.json", JSON.stringify({ cachePath, chunks: [...loaded.keys()] }));
});`;

interface Recording {
  cachePath: string;
  chunks: string[];
}

/** Runs `build` and each kind of `hook` call on a sample, and leaves V8's bytecode for them beside the launcher. */
export function warmUp(launcher: string): Recording[] {
  const cwd = fs.mkdtempSync(path.join(os.tmpdir(), "briefkit-build-"));
  const record = (args: string[], input?: string): Recording => {
    const env = { LAUNCHER: launcher, HOME: path.join(cwd, "user"), HERMES_HOME: path.join(cwd, "home") };
    const { status, stderr } = spawnSync(process.execPath, ["-e", RECORDER, ...args], { cwd, env, input });
    // A run that ends early, or blocks a file, would leave much of the code without bytecode.
    if (status !== 0 || /^error|: blocked/m.test(`${stderr}`))
      throw new Error(`${args.join(" ")} did not get through the sample: ${stderr}`);
    return JSON.parse(fs.readFileSync(path.join(cwd, "loaded.json"), "utf8")) as Recording;
  };
  try {
    for (const [name, text] of Object.entries(SAMPLE)) {
      fs.mkdirSync(path.dirname(path.join(cwd, name)), { recursive: true });
      fs.writeFileSync(path.join(cwd, name), text);
    }
    const hook = ([agent, event]: (typeof HOOK_CALLS)[number]): Recording =>
      record(["hook", agent], JSON.stringify({ session_id: "a", cwd, ...event }));
    return [record(["build", "--home", "home"]), ...HOOK_CALLS.map(hook)];
  } finally {
    fs.rmSync(cwd, { recursive: true, force: true });
  }
}
