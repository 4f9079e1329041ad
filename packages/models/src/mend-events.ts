import { isRecord } from "@briefkit/text";

/** Rewrites what servers send, and the SDK refuses, in a stream of chat events. */
export function mendingEvents(): TransformStream<string, string> {
  let unfinished = "";
  return new TransformStream({
    transform(text, stream) {
      const end = Math.max(text.lastIndexOf("\n"), text.lastIndexOf("\r")) + 1;
      if (end > 0) {
        stream.enqueue(mendLines(unfinished + text.slice(0, end)));
        unfinished = "";
      }
      unfinished += text.slice(end);
    },
    // The SDK drops a last event that no blank line follows.
    flush: (stream) => stream.enqueue(`${mendLines(unfinished)}\n\n`),
  });
}

function mendLines(text: string): string {
  return text.replace(/[^\r\n]+/g, (line) => {
    if (!line.startsWith("data:") || !line.includes('"tool_calls"')) return line;
    try {
      return `data: ${JSON.stringify(withMendedCalls(JSON.parse(line.slice("data:".length))))}`;
    } catch {
      // The SDK says what is wrong with it.
      return line;
    }
  });
}

function withMendedCalls(event: unknown): unknown {
  const choices: unknown[] = isRecord(event) && Array.isArray(event.choices) ? event.choices : [];
  for (const choice of choices) {
    const delta = isRecord(choice) && choice.delta;
    if (isRecord(delta) && Array.isArray(delta.tool_calls))
      delta.tool_calls = delta.tool_calls.filter(isRecord).flatMap(mendCall);
  }
  return event;
}

function mendCall(call: Record<string, unknown>): unknown[] {
  // An id that comes ahead of its function is needed later. Without one, such a delta says nothing.
  if (!isRecord(call.function))
    return call.id && typeof call.index === "number" ? [{ ...call, function: {} }] : [];
  const given = call.function.arguments ?? "";
  const text = typeof given === "string" ? given : JSON.stringify(given);
  return [{ ...call, function: { ...call.function, arguments: text } }];
}
