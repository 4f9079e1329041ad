import type { Snapshot } from "@briefkit/session";
import { BriefkitError, isRecord, type Notice } from "@briefkit/text";
import { type ModelMessage, modelMessageSchema } from "ai";

/** The first line of a saved conversation. */
export interface Header {
  format: 1;
  cwd: string;
  started: string;
}

/** Each later line. Lines are only ever added, so the `message` lines are the whole uncompressed history. */
export type Entry =
  | { type: "message"; message: ModelMessage }
  /** From here on, the model gets these in place of all before. */
  | { type: "history"; messages: ModelMessage[] }
  /** The model no longer gets the message before this line. */
  | { type: "withdrawn" }
  | { type: "session"; cwd: string; snapshot: Snapshot };

export interface Replayed {
  header: Header;
  messages: ModelMessage[];
  /** The last one from each directory that it ran in. */
  snapshots: Map<unknown, Snapshot>;
  notices: Notice[];
}

export function readHeader(line: string, path: string): Header {
  const value = parse(line);
  const refuse = (reason: string): BriefkitError =>
    new BriefkitError("bad-conversation", reason, { path, line: 1 });
  if (typeof value?.format === "number" && value.format > 1) {
    throw refuse(`has format ${value.format}, which needs a newer briefkit`);
  }
  if (value?.format !== 1 || typeof value.cwd !== "string")
    throw refuse("is not a conversation that chat saved");
  return { format: 1, cwd: value.cwd, started: String(value.started) };
}

export function replay(lines: readonly string[], path: string): Replayed {
  const first = lines.findIndex((line) => line.trim() !== "");
  const result: Replayed = {
    header: readHeader(lines[first] ?? "", path),
    messages: [],
    snapshots: new Map(),
    notices: [],
  };
  for (const [index, line] of lines.entries()) {
    if (index === first || line.trim() === "") continue;
    const { type, message, messages, cwd, snapshot } = parse(line) ?? {};
    if (type === "message" && isMessage(message)) result.messages.push(message);
    else if (type === "history" && Array.isArray(messages) && messages.every(isMessage))
      result.messages = messages;
    else if (type === "withdrawn") result.messages.pop();
    else if (type === "session" && isRecord(snapshot))
      result.snapshots.set(cwd, snapshot as unknown as Snapshot);
    else {
      const message = "is damaged or was cut short, so it is skipped";
      result.notices.push({ level: "warning", code: "damaged-line", message, path, line: index + 1 });
    }
  }
  return result;
}

function isMessage(value: unknown): value is ModelMessage {
  try {
    return modelMessageSchema.safeParse(value).success;
  } catch {
    // Deep nesting overflows the stack.
    return false;
  }
}

function parse(line: string): Record<string, unknown> | undefined {
  try {
    const value: unknown = JSON.parse(line);
    // The engine parses deeper data than it can write back.
    JSON.stringify(value);
    return isRecord(value) ? value : undefined;
  } catch {
    return undefined;
  }
}
