import type { Snapshot } from "@briefkit/session";
import { isSnapshot } from "@briefkit/session/internal";
import { BriefkitError, isRecord } from "@briefkit/text";

/** What is kept of a host's conversation between calls. This is a stored format. */
export interface Conversation {
  format: 1;
  /** Where it started. */
  cwd: string;
  /** Where the host was after its last tool call, unless that is `cwd`. */
  shellDirectory?: string;
  /** What it gets at its start, in parts that each fit one answer, and those still to be sent. */
  opening: string[];
  owed: string[];
  /** The files that the host has loaded by itself, which have been scanned. */
  hostFiles: string[];
  /** The notices that tool calls have brought, so that each comes once. */
  told: string[];
  /** The offset of the last summary in the host's transcript. */
  summaryAt?: number;
  snapshot: Snapshot;
}

/** Gives nothing for a damaged record. One from a newer release throws, so that it is not overwritten. */
export function parseConversation(text: string, path: string): Conversation | undefined {
  let value: unknown;
  try {
    value = JSON.parse(text.trim());
  } catch {
    return undefined;
  }
  if (!isRecord(value)) return undefined;
  if (typeof value.format === "number" && value.format > 1) {
    throw new BriefkitError("bad-snapshot", `has format ${value.format}, which needs a newer briefkit`, {
      path,
    });
  }
  const { format, cwd, shellDirectory = "", opening, owed, hostFiles, told, summaryAt = 0, snapshot } = value;
  const isText = (item: unknown): boolean => typeof item === "string";
  const isWhole =
    format === 1 &&
    [cwd, shellDirectory].every(isText) &&
    [opening, owed, hostFiles, told].every((list) => Array.isArray(list) && list.every(isText)) &&
    typeof summaryAt === "number" &&
    isSnapshot(snapshot);
  return isWhole ? (value as unknown as Conversation) : undefined;
}
