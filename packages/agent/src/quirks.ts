import { isRecord, messageOf } from "@briefkit/text";
import { JSONParseError, TypeValidationError } from "ai";

/** Whether the SDK objects to something in a stream that servers do send, and that spoils no reply. */
export function isHarmless(error: unknown, { hasReply }: { hasReply: boolean }): boolean {
  if (JSONParseError.isInstance(error)) return error.text.trim() === "";
  if (TypeValidationError.isInstance(error)) {
    return isRecord(error.value) && !error.value.choices && !error.value.error && "usage" in error.value;
  }
  // A dropped connection is another error: this stream was closed in good order.
  return hasReply && messageOf(error).includes("ended without a finish reason");
}

/** What a server said of its failure in a shape other than OpenAI's, which the SDK leaves out. */
export function serverWords(error: unknown): string | undefined {
  if (!isRecord(error) || error.data !== undefined || typeof error.responseBody !== "string")
    return undefined;
  return error.responseBody.replace(/\s+/g, " ").trim() || undefined;
}

/** An error inside a stream has no status of its own, only a type or a code. */
export function isPassingFault(error: unknown): boolean {
  if (!isRecord(error)) return false;
  const status = Number(error.statusCode ?? error.code);
  return (
    /^(?:overloaded|api|server)_error$/.test(String(error.type)) ||
    [408, 429].includes(status) ||
    status >= 500
  );
}
