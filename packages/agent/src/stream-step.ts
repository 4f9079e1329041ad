import { BriefkitError, messageOf } from "@briefkit/text";
import { streamText } from "ai";
import { isHarmless } from "./quirks.js";
import type { Turn } from "./state.js";
import { takeCount } from "./window.js";

export interface Call {
  toolCallId: string;
  toolName: string;
  input: unknown;
  /** Why it can't be run. */
  fault?: string;
}

export interface Step {
  calls: Call[];
  /** The model reached its length limit. */
  isCut: boolean;
}

/** One request. The reply joins the conversation and its text joins `said`, also when it breaks off. */
export async function streamStep(turn: Turn, said: string[], maxOutputTokens?: number): Promise<Step> {
  const { context, conversation, models, signal } = turn;
  conversation.sendUnder(JSON.stringify(context.request([]).system));
  const history = conversation.messages;
  const abandoned = new AbortController();
  const result = streamText({
    model: models.main,
    ...context.request(history, models.main),
    // The loop runs the tools itself, once their calls are saved.
    tools: Object.fromEntries(
      Object.entries(context.tools).map(([name, tool]) => [name, { ...tool, execute: undefined }]),
    ),
    maxOutputTokens,
    maxRetries: 0,
    abortSignal: AbortSignal.any([signal, abandoned.signal]),
    onError: () => {},
  });
  const blank = turn.secrets.blankStream();
  const step: Step = { calls: [], isCut: false };
  let text = "";
  const say = (piece: string): void => {
    text += piece;
    if (piece) turn.emit({ type: "text", text: piece });
  };
  let isWhole = false;
  let hasReply = false;
  try {
    for await (const part of result.fullStream) {
      if (part.type === "error" && !isHarmless(part.error, { hasReply })) throw part.error;
      hasReply ||= part.type === "text-delta" || part.type === "tool-call";
      if (part.type === "text-delta") say(blank(part.text));
      if (part.type === "tool-call") {
        const { toolCallId, toolName, input } = part;
        step.calls.push({
          toolCallId,
          toolName,
          input,
          fault: part.invalid ? messageOf(part.error) : undefined,
        });
      }
      if (part.type === "finish-step") {
        if (part.finishReason === "error" && step.calls.length === 0) {
          const message = "the server did not say that its reply was finished, so the end may be missing";
          turn.notify({ level: "info", code: "no-finish-reason", message });
        }
        // Its tool calls may be cut short too, so none is run.
        if (part.finishReason === "content-filter") {
          const message = `the reply of ${models.id} was stopped by the provider's content filter`;
          throw new BriefkitError("model-other", message, {
            fix: "Reword the message, or start again with /new.",
          });
        }
        step.isCut = part.finishReason === "length";
        await takeCount(turn, history, part.usage.inputTokens);
      }
    }
    signal.throwIfAborted();
    // The SDK answers invalid calls itself, in a second message that the loop has no use for.
    const message = (await result.response).messages.find(({ role }) => role === "assistant");
    isWhole = true;
    say(blank());
    if (message && (text.trim() !== "" || step.calls.length > 0)) conversation.add(message);
    else if (!step.isCut)
      turn.notify({ level: "warning", code: "empty-reply", message: "the model's reply was empty" });
    return step;
  } finally {
    if (!isWhole) abandoned.abort();
    say(blank());
    if (text.trim() !== "") said.push(text);
    if (text.trim() !== "" && !isWhole) conversation.add({ role: "assistant", content: text });
  }
}
