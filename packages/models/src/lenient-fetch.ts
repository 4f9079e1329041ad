import { isRecord } from "@briefkit/text";
import { CONCESSIONS, type Concession } from "./concessions.js";
import { mendingEvents } from "./mend-events.js";

/** A `fetch` for one OpenAI-compatible server, which may refuse a field, or answer with one JSON value for a stream. */
export function lenientFetch(): typeof fetch {
  let needed: readonly Concession[] = [];
  return async (url, init) => {
    const request: unknown = typeof init?.body === "string" ? JSON.parse(init.body) : undefined;
    if (!isRecord(request)) return fetch(url, init);
    const bodyWith = (made: readonly Concession[]): string =>
      JSON.stringify(made.reduce<typeof request>((sent, { make }) => make(sent), request));
    for (const made = [...needed]; ; ) {
      const body = bodyWith(made);
      const response = await fetch(url, { ...init, body });
      if (response.ok) {
        // An error may only have quoted the request, so it takes a success to be sure.
        needed = made;
        return request.stream ? asEvents(response) : response;
      }
      const said = await response.clone().text();
      const next = CONCESSIONS.find((one) => one.refusal.test(said) && bodyWith([...made, one]) !== body);
      if (!next) return response;
      made.push(next);
    }
  };
}

async function asEvents(response: Response): Promise<Response> {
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
