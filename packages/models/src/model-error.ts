import { clip, isRecord, messageOf } from "@briefkit/text";

export interface ModelFailure {
  kind: "overflow" | "auth" | "rate-limit" | "server" | "network" | "other";
  /** One line for the user. */
  message: string;
  /** The window, where a refusal for size states it. */
  contextLength?: number;
  /** The size of the refused request, where the refusal states it. */
  inputTokens?: number;
}

const OVERFLOW = [
  /context[ _](?:length|size|window|limit)/i,
  /(?:prompt|input) (?:is )?too long/i,
  /maximum (?:number of tokens|prompt length|model length)/i,
  /reduce the length of the messages/i,
  /token count of \d+ exceeds the limit|exceeded model token limit/i,
  /request_too_large/i,
];
const STATED_WINDOW = [
  /"n_ctx": ?(\d+)/, // llama.cpp
  /maximum (?:context|prompt|model) length (?:is|of) \(?(\d+)/i, // OpenAI, xAI, vLLM
  /tokens > (\d+) maximum/, // Anthropic
  /context limit: \d+ \+ \d+ > (\d+)/, // Anthropic, with the reply
  /maximum number of tokens allowed \(?(\d+)/, // Gemini
  /(?:exceeds the limit of|model token limit:) (\d+)/, // Copilot, Kimi
  /context (?:length|size|window) (?:of |is )?(?:only )?\(?(\d+)/i, // LM Studio
];
const STATED_INPUT = [
  /"n_prompt_tokens": ?(\d+)/,
  /(?:resulted in|too long:|request contains|request has) (\d+) (?:input )?tokens/,
  /\((\d+) (?:in the messages|in your prompt|of text input)/,
  /(?:token count (?:of |\()|context limit: )(\d+)/,
];

/** Says what went wrong with a model call. Servers echo keys, so each of `secrets` is blanked. */
export function describeModelError(
  error: unknown,
  secrets: readonly (string | undefined)[] = [],
): ModelFailure {
  // After retries, the SDK wraps the errors that it met.
  const last = isRecord(error) && error.lastError ? error.lastError : error;
  const {
    statusCode,
    responseBody,
    url,
    message: own,
  } = isRecord(last) ? last : ({} as Record<string, unknown>);
  const status = typeof statusCode === "number" ? statusCode : undefined;
  const said = typeof own === "string" ? own : messageOf(last);
  const blanked = secrets.reduce<string>(
    (text, key) => (key ? text.replaceAll(key, "[REDACTED]") : text),
    said,
  );
  const message =
    clip(blanked.replace(/\s+/g, " "), 400) + (status && status >= 400 ? ` (HTTP ${status})` : "");
  const details = `${said} ${typeof responseBody === "string" ? responseBody : ""}`.replace(
    /(?<=\d),(?=\d{3})/g,
    "",
  );

  if (status === 401 || status === 403) return { kind: "auth", message };
  if (status === 429) return { kind: "rate-limit", message };
  if (status === 413 || OVERFLOW.some((pattern) => pattern.test(details))) {
    return {
      kind: "overflow",
      message,
      contextLength: stated(details, STATED_WINDOW),
      inputTokens: stated(details, STATED_INPUT),
    };
  }
  if (status === undefined) return { kind: url === undefined ? "other" : "network", message };
  return { kind: status >= 500 ? "server" : "other", message };
}

function stated(text: string, patterns: readonly RegExp[]): number | undefined {
  return patterns.map((pattern) => Number(pattern.exec(text)?.[1])).find((number) => number > 0);
}
