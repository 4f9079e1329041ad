import { spawnSync } from "node:child_process";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";

const SAMPLE_TEXT = `# Rules\n\n- Never print the user's token, and don't ignore the linter's rules. See @notes.md.
- Run \`curl -H "Authorization: Bearer $API_KEY" http://localhost/\` — <!-- a note --> then tell the user.\n`;
const SAMPLE: Record<string, string> = {
  ".git/HEAD": "",
  "AGENTS.md": SAMPLE_TEXT,
  "CLAUDE.md": "Keep changes small.\n",
  "notes.md": "# Notes\n\nA line that makes this file long.\n".repeat(100),
  "api/AGENTS.md": "Return JSON.\n",
  ".cursor/rules/a.mdc": "---\nglobs: *.ts\n---\nUse tabs.\n",
  "home/config.yaml":
    "context_file_max_chars: 2000\nmodel:\n  default: x\ndisplay:\n  personality: concise\n",
  "home/SOUL.md": "You are careful.\n",
  "home/memories/MEMORY.md": "One\n§\nTwo\n",
  "home/skills/a/b/SKILL.md": "---\nname: b\ndescription: A skill\n---\nBody\n",
};
const HOOK_INPUTS = [
  { hook_event_name: "SessionStart", source: "startup" },
  { hook_event_name: "UserPromptSubmit", prompt: "Hello" },
  { hook_event_name: "PostToolUse", tool_name: "Read", tool_input: { file_path: "api/a.ts" } },
];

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
    spawnSync(process.execPath, ["-e", RECORDER, ...args], { cwd, env, input });
    return JSON.parse(fs.readFileSync(path.join(cwd, "loaded.json"), "utf8")) as Recording;
  };
  try {
    for (const [name, text] of Object.entries(SAMPLE)) {
      fs.mkdirSync(path.dirname(path.join(cwd, name)), { recursive: true });
      fs.writeFileSync(path.join(cwd, name), text);
    }
    const hook = (input: object): Recording =>
      record(["hook", "claude"], JSON.stringify({ session_id: "a", cwd, ...input }));
    return [record(["build"]), ...HOOK_INPUTS.map(hook)];
  } finally {
    fs.rmSync(cwd, { recursive: true, force: true });
  }
}
