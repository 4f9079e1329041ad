import { type Prompt, withCacheMarks } from "@briefkit/prompt-builder";
import { isRecord } from "@briefkit/text";
import type { LanguageModel, ModelMessage, SystemModelMessage } from "ai";

export interface Request {
  system: SystemModelMessage[];
  messages: ModelMessage[];
}

/** Puts the prompt and the prefill before a history, in the form that the model's provider takes. */
export function toRequest(
  prompt: Prompt,
  prefill: readonly ModelMessage[],
  history: readonly ModelMessage[],
  model?: LanguageModel,
): Request {
  const added = prefill.flatMap((message) => (message.role === "system" ? [message.content] : []));
  const messages = [...prefill.filter(({ role }) => role !== "system"), ...history];
  if (!takesCacheMarks(model)) {
    // Some local chat templates refuse a second system message.
    const content = [prompt.prompt, ...added].filter(Boolean).join("\n\n");
    return { system: content ? [{ role: "system", content }] : [], messages };
  }
  const layers = withCacheMarks(prompt.blocks).map(({ text, cache_control }) => {
    const message: SystemModelMessage = { role: "system", content: text };
    return cache_control ? marked(message) : message;
  });
  const last = messages.at(-1);
  return {
    system: [...layers, ...added.map((content) => ({ role: "system" as const, content }))],
    // An app that places its own marks has the rest of the provider's four.
    messages: last && !messages.some(hasMark) ? messages.with(-1, marked(last)) : messages,
  };
}

function takesCacheMarks(model: LanguageModel | undefined): boolean {
  if (typeof model === "string") return model.startsWith("anthropic/");
  return model?.provider === "gateway"
    ? takesCacheMarks(model.modelId)
    : (model?.provider.includes("anthropic") ?? false);
}

function marked<Message extends ModelMessage>(message: Message): Message {
  const anthropic = { ...message.providerOptions?.anthropic, cacheControl: { type: "ephemeral" } };
  return { ...message, providerOptions: { ...message.providerOptions, anthropic } };
}

function hasMark(message: ModelMessage): boolean {
  const holders: unknown[] = Array.isArray(message.content) ? [message, ...message.content] : [message];
  return holders.some((holder) => {
    const own = isRecord(holder) && isRecord(holder.providerOptions) && holder.providerOptions.anthropic;
    return isRecord(own) && Boolean(own.cacheControl ?? own.cache_control);
  });
}
