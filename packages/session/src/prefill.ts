import type { Session } from "@briefkit/session";
import { BriefkitError, isRecord, messageOf } from "@briefkit/text";
import type { ModelMessage } from "ai";

const ROLES = ["system", "user", "assistant"] as const;

/** The messages of `prefill_messages_file`. */
export async function readPrefill(
  { settings, files }: Session,
  signal?: AbortSignal,
): Promise<ModelMessage[]> {
  const path = settings.prefillMessagesFile;
  if (path === undefined) return [];
  const fix = 'prefill_messages_file names a JSON list, such as [{"role": "user", "content": "Hi"}].';
  const refuse = (reason: string): BriefkitError => new BriefkitError("bad-prefill", reason, { path, fix });
  const read = await files.readText(path, { origin: "user", signal });
  if (!read.ok) throw refuse(read.reason);
  let list: unknown;
  try {
    list = JSON.parse(read.text.trim() || "[]");
  } catch (error) {
    throw refuse(`is not JSON: ${messageOf(error)}`);
  }
  if (!Array.isArray(list)) throw refuse("is not a list");
  return list.map((item: unknown, index) => {
    const { role: named, content } = isRecord(item) ? item : ({} as Record<string, unknown>);
    const role = ROLES.find((one) => one === String(named).trim().toLowerCase());
    if (!role) throw refuse(`message ${index + 1} needs a role: ${ROLES.join(", ")}`);
    if (typeof content !== "string" || content.trim() === "")
      throw refuse(`message ${index + 1} needs a text as its content`);
    return { role, content };
  });
}
