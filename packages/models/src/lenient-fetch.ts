import { isRecord } from "@briefkit/text";
import { mendingEvents } from "./mend-events.js";

const NAMES_STREAM_OPTIONS = /stream_?options|include_usage/i;

/** A `fetch` for one OpenAI-compatible server, which may refuse `stream_options`, or answer with one JSON value for a stream. */
export function lenientFetch(): typeof fetch {
  let takesStreamOptions = true;
  return async (url, init) => {
    const request: unknown = typeof init?.body === "string" ? JSON.parse(init.body) : undefined;
    if (!isRecord(request) || !request.stream) return fetch(url, init);
    if (takesStreamOptions) {
      const response = await fetch(url, init);
      if (response.ok || !NAMES_STREAM_OPTIONS.test(await response.clone().text())) return asEvents(response);
    }
    const body = JSON.stringify({ ...request, stream_options: undefined });
    const response = await fetch(url, { ...init, body });
    // An error may only have quoted the request, so it takes a success to be sure.
    if (response.ok) takesStreamOptions = false;
    return asEvents(response);
  };
}

async function asEvents(response: Response): Promise<Response> {
  if (!response.ok) return response;
  const isJson = response.headers.get("content-type")?.includes("application/json");
  const { body } = isJson ? new Response(asStream(await response.text())) : response;
  const mended = body
    ?.pipeThrough(new TextDecoderStream())
    .pipeThrough(mendingEvents())
    .pipeThrough(new TextEncoderStream());
  return new Response(mended, { headers: { "content-type": "text/event-stream" } });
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
