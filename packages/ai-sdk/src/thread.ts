import type { Session } from "@briefkit/session";
import type { ModelMessage } from "ai";
import type { Additions } from "./additions.js";

const KEY = "@briefkit/ai-sdk";

/** What `withContext` remembers of a conversation. It travels in the session's snapshot, so it is a stored format. */
export interface Thread extends Additions {
  /** It stands in for the first `covered` messages for as long as those stay the same. */
  summary?: { messages: ModelMessage[]; covered: number; print: string };
}

/** The SDK starts every step, and the app every call, from the whole bare history. */
export function threadOf({ extras }: Session): Thread {
  extras[KEY] ??= { expansions: {}, hints: {} } satisfies Thread;
  return extras[KEY] as Thread;
}

/** The same messages in a form that survives JSON: the SDK takes base64 for bytes, and a URL as text. */
export function storable(messages: readonly ModelMessage[]): ModelMessage[] {
  return messages.map((message) => {
    if (typeof message.content === "string") return message;
    const content = message.content.map((part) => {
      if (part.type === "image") return { ...part, image: asText(part.image) };
      return part.type === "file" ? { ...part, data: asText(part.data) } : part;
    });
    return { ...message, content } as ModelMessage;
  });
}

function asText(data: string | URL | Uint8Array | ArrayBuffer): string {
  if (typeof data === "string" || data instanceof URL) return String(data);
  return Buffer.from(data instanceof ArrayBuffer ? new Uint8Array(data) : data).toString("base64");
}
