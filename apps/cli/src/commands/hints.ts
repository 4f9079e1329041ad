import type { ToolCall } from "@briefkit/discovery";
import { createSession } from "@briefkit/session";
import { isRecord, type Notice } from "@briefkit/text";
import { type Command, usageError } from "../command.js";
import { readLines } from "../input.js";
import { printJson, printNotices } from "../output.js";

export const command: Command = {
  usage: ["hints [FILE] [flags]"],
  maxArgs: 1,
  flags: { "max-chars": { value: "N", help: "The most that one call may bring" } },
  examples: [
    `echo '{"tool":"read_file","args":{"path":"backend/main.py"}}' | briefkit hints`,
    "hints calls.jsonl",
  ],
  async run(invocation) {
    const limit = invocation.value("max-chars");
    if (limit !== undefined && !/^\d+$/.test(limit))
      throw usageError(`--max-chars must be a whole number, not "${limit}"`);
    const maxChars = limit === undefined ? undefined : Number(limit);
    const [file = "-"] = invocation.args;
    const session = await createSession(invocation.sessionOptions);
    let line = 0;
    let sawBadLine = false;
    for await (const text of readLines(invocation, file)) {
      line++;
      if (text.trim() === "") continue;
      const call = readCall(text);
      sawBadLine ||= !call;
      const hint = call
        ? await session.hintsFor(call, { maxChars })
        : { text: "", files: [], notices: [badLine(file, line)] };
      printJson(hint, 0);
      printNotices(hint.notices);
    }
    return sawBadLine ? 2 : 0;
  },
};

function readCall(text: string): ToolCall | undefined {
  try {
    const call: unknown = JSON.parse(text.trim());
    return isRecord(call) ? { tool: String(call.tool ?? ""), args: call.args } : undefined;
  } catch {
    return undefined;
  }
}

function badLine(file: string, line: number): Notice {
  const fix = 'Give one JSON object a line, such as {"tool":"read_file","args":{"path":"a.py"}}.';
  return {
    level: "error",
    code: "bad-call",
    path: file === "-" ? "standard input" : file,
    line,
    message: "is not a tool call",
    fix,
  };
}
