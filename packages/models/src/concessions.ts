type Fields = Record<string, unknown>;

/** Something in the SDK's requests that some servers refuse in so many words, and the request as they take it. */
export interface Concession {
  refusal: RegExp;
  make(request: Fields): Fields;
}

// What Gemini takes for a call whose signature is not at hand.
const NO_SIGNATURE = "skip_thought_signature_validator";

/** The first whose refusal matches is made. */
export const CONCESSIONS: readonly Concession[] = [
  { refusal: /stream_?options|include_usage/i, make: ({ stream_options: _, ...rest }) => rest },
  // OpenAI's reasoning models. Many other servers know only the old name.
  {
    refusal: /max_completion_tokens/,
    make: ({ max_tokens, ...rest }) =>
      max_tokens === undefined ? rest : { ...rest, max_completion_tokens: max_tokens },
  },
  // Groq and Cerebras refuse their own reasoning back, and DeepSeek insists on it.
  {
    refusal:
      /reasoning_content.{0,80}(?:unsupported|not permitted)|(?:unrecognized|not permitted).{0,80}reasoning_content/i,
    make: inEachMessage(({ reasoning_content: _, ...rest }) => rest),
  },
  // The chat templates of Gemma and Mistral. A summary is followed by the user's latest request.
  {
    refusal: /roles must alternate|successive user or assistant messages/i,
    make: (request) => ({ ...request, messages: withTurnsJoined(request.messages as Fields[]) }),
  },
  // OpenRouter passes Gemini's signatures in a field that the SDK does not read.
  {
    refusal: /Provider returned error.*missing a.{1,3}thought_signature/s,
    make: inEachMessage((message) => {
      const id = callsOf(message)[0]?.id;
      const detail = {
        type: "reasoning.encrypted",
        format: "google-gemini-v1",
        data: NO_SIGNATURE,
        id,
        index: 0,
      };
      return id ? { ...message, reasoning_details: [detail] } : message;
    }),
  },
  // The calls of another model, in a conversation that Gemini takes over.
  {
    refusal: /missing a.{1,3}thought_signature/,
    make: inEachMessage((message) => {
      const [first, ...rest] = callsOf(message);
      const extra_content = first?.extra_content ?? { google: { thought_signature: NO_SIGNATURE } };
      return first ? { ...message, tool_calls: [{ ...first, extra_content }, ...rest] } : message;
    }),
  },
];

function inEachMessage(change: (message: Fields) => Fields): Concession["make"] {
  return (request) => ({ ...request, messages: (request.messages as Fields[]).map(change) });
}

function callsOf({ tool_calls }: Fields): Fields[] {
  return Array.isArray(tool_calls) ? tool_calls : [];
}

function withTurnsJoined(messages: readonly Fields[]): Fields[] {
  const partsOf = (content: unknown): unknown[] =>
    Array.isArray(content) ? content : content ? [{ type: "text", text: content }] : [];
  const joined: Fields[] = [];
  for (const message of messages) {
    const last = joined.at(-1);
    if (!last || last.role !== message.role || last.role === "tool" || last.tool_calls) {
      joined.push(message);
      continue;
    }
    const both = [last.content, message.content];
    const content = both.some(Array.isArray) ? both.flatMap(partsOf) : both.filter(Boolean).join("\n\n");
    joined[joined.length - 1] = { ...message, content };
  }
  return joined;
}
