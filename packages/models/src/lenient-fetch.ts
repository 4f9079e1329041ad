import { isRecord } from "@briefkit/text";

/** `fetch` for an OpenAI-compatible server, some of which answer a request for a stream with one JSON value. */
export const lenientFetch: typeof fetch = async (url, init) => {
  const response = await fetch(url, init);
  if (!response.ok || typeof init?.body !== "string" || !JSON.parse(init.body).stream) return response;
  const isJson = response.headers.get("content-type")?.includes("application/json");
  const headers = { "content-type": "text/event-stream" };
  return new Response(
    isJson ? asStream(await response.text()) : response.body?.pipeThrough(endingLastEvent()),
    { headers },
  );
};

/** The SDK drops a last event that no blank line follows. */
function endingLastEvent(): TransformStream<Uint8Array, Uint8Array> {
  return new TransformStream({ flush: (stream) => stream.enqueue(new TextEncoder().encode("\n\n")) });
}

function asStream(body: string): string {
  let reply: unknown;
  try {
    reply = JSON.parse(body);
  } catch {
    // It is a stream under the wrong content type.
    return body;
  }
  if (isRecord(reply) && Array.isArray(reply.choices)) reply.choices = reply.choices.map(asDelta);
  return `data: ${JSON.stringify(reply)}\n\n`;
}

function asDelta(choice: unknown): unknown {
  if (!isRecord(choice) || !isRecord(choice.message)) return choice;
  const { message } = choice;
  const calls = Array.isArray(message.tool_calls) ? message.tool_calls : [];
  const delta = { ...message, tool_calls: calls.map((call, index) => ({ ...call, index })) };
  return { delta, finish_reason: choice.finish_reason ?? "stop" };
}
