import { BriefkitError, lineAt, messageOf } from "@briefkit/text";
import type { Invocation } from "./command.js";
import { readInput } from "./input.js";

const MAX_BYTES = 256 * 2 ** 20;

/** Reads one JSON value, or one message a line. `path` names the file in an error. */
export async function readConversationFile(
  invocation: Invocation,
  file: string,
  path: string,
): Promise<{ value: unknown; isLines: boolean }> {
  const text = await readInput(invocation, file, MAX_BYTES);
  if (text.trim() === "") throw new BriefkitError("not-a-conversation", "is empty", { path });
  const lines = text.trimStart().startsWith("{") ? text.split("\n") : [];
  const filled = [...lines.entries()].filter(([, line]) => line.trim() !== "");
  const isLines = filled.length > 1 && isJson(filled[0]?.[1] ?? "");
  const value = isLines ? filled.map(([index, line]) => parse(line, path, index)) : parse(text, path, 0);
  return { value, isLines };
}

function isJson(text: string): boolean {
  try {
    JSON.parse(text);
    return true;
  } catch {
    return false;
  }
}

function parse(text: string, path: string, linesBefore: number): unknown {
  try {
    return JSON.parse(text);
  } catch (cause) {
    const offset = /at position (\d+)/.exec(messageOf(cause))?.[1];
    const line =
      offset === undefined && linesBefore === 0 ? undefined : linesBefore + lineAt(text, Number(offset ?? 0));
    throw new BriefkitError("not-a-conversation", `is not JSON: ${messageOf(cause)}`, { path, line });
  }
}
