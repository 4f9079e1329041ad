import { readSync } from "node:fs";
import { answerHook, hookConfig } from "@briefkit/bridges";
import { decodeText } from "@briefkit/files";
import { BriefkitError, codeOf } from "@briefkit/text";
import type { Command, Invocation } from "../command.js";
import { printJson, printNotices } from "../output.js";
import { expectShortRun } from "../short-run.js";

// An event carries the whole result of its tool call, images included.
const MAX_INPUT_BYTES = 64 * 2 ** 20;
const CHUNK_BYTES = 64 * 2 ** 10;

export const command: Command = {
  usage: ["hook claude|codex|gemini [flags]"],
  maxArgs: 1,
  flags: { "print-config": { help: "Print the settings that make the agent run this hook" } },
  examples: [
    "hook claude --print-config",
    "hook codex --print-config -p work",
    `echo '{"hook_event_name":"SessionStart"}' | briefkit hook claude`,
  ],
  async run(invocation) {
    expectShortRun();
    const [agent] = invocation.args;
    if (invocation.has("print-config")) {
      const { settings, settingsFile } = hookConfig(agent, flagsToKeep(invocation));
      printJson(settings);
      const message = `add these hooks to ${settingsFile}`;
      printNotices([
        { level: "info", code: "hook-config", message, fix: "briefkit must be on the agent's PATH." },
      ]);
      return 0;
    }
    const { output, notices } = await answerHook(agent, readEvent, invocation.sessionOptions);
    if (output || invocation.json) printJson(output ?? {}, 0);
    printNotices(notices);
    return 0;
  },
};

function flagsToKeep({ sessionOptions: { home, profile, contextLength, merge } }: Invocation): string[] {
  const valued = Object.entries({ home, profile, "context-length": contextLength });
  return [
    ...valued.flatMap(([flag, value]) => (value === undefined ? [] : [`--${flag}`, String(value)])),
    ...(merge ? ["--merge"] : []),
  ];
}

/** Reads the descriptor itself, since setting up `process.stdin` costs milliseconds after every tool call. */
async function readEvent(): Promise<string> {
  const path = "standard input";
  const chunks: Buffer[] = [];
  let size = 0;
  for (let chunk = readChunk(); chunk.length > 0; chunk = readChunk()) {
    size += chunk.length;
    // The rest is still read, so that the host never writes to a closed pipe.
    if (size <= MAX_INPUT_BYTES) chunks.push(chunk);
  }
  if (size > MAX_INPUT_BYTES) {
    throw new BriefkitError("too-large", `is over the limit of ${MAX_INPUT_BYTES / 2 ** 20} MiB`, { path });
  }
  const decoded = await decodeText(Buffer.concat(chunks));
  if (decoded.ok) return decoded.text;
  throw new BriefkitError(decoded.code, decoded.reason, { path });
}

function readChunk(): Buffer {
  const chunk = Buffer.allocUnsafe(CHUNK_BYTES);
  for (;;) {
    try {
      return chunk.subarray(0, readSync(0, chunk));
    } catch (error) {
      if (codeOf(error) === "EOF") return chunk.subarray(0, 0);
      if (codeOf(error) !== "EAGAIN") throw error;
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 1);
    }
  }
}
