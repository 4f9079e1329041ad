import { BriefkitError, codeOf, toWellFormed } from "@briefkit/text";
import { ask } from "./ask.js";
import { runCall } from "./run-call.js";
import type { Turn } from "./state.js";
import type { Reply } from "./types.js";
import { requireRoom } from "./window.js";

const MAX_STEPS = 50;
const MAX_SAME_FAILURES = 3;
const UNFINISHED = "[This reply was stopped before it was finished.]";
// Sent again, such a message would fail again, and so would every one after it.
const MESSAGE_AT_FAULT = ["model-overflow", "model-other"];

export async function runLoop(turn: Turn, message: string): Promise<Reply> {
  const { context, conversation, signal, notices } = turn;
  if (message.trim() === "") throw new BriefkitError("empty-message", "the message is empty");
  const said: string[] = [];
  const reply = (stop: Reply["stop"]): Reply => ({ text: said.join("\n\n"), stop, notices });
  let content: string | undefined;
  try {
    signal.throwIfAborted();
    content = await context.expand(toWellFormed(message), conversation.messages);
    // No compression can make room for this, so the history is spared one.
    requireRoom(turn, await context.usage([{ role: "user", content }]));
    // Some chat templates refuse a user's message that follows anything but a reply.
    const last = conversation.messages.at(-1);
    if (last && last.role !== "assistant") conversation.add({ role: "assistant", content: UNFINISHED });
    conversation.add({ role: "user", content });
    return reply(await takeSteps(turn, said));
  } catch (error) {
    conversation.mend();
    if (signal.aborted) return reply("interrupted");
    const isUnanswered = content !== undefined && conversation.messages.at(-1)?.content === content;
    if (isUnanswered && MESSAGE_AT_FAULT.includes(codeOf(error) ?? "")) {
      conversation.withdraw();
      turn.notify({
        level: "info",
        code: "withdrawn",
        message: "this message is left out of the conversation",
      });
    }
    throw error;
  }
}

async function takeSteps(turn: Turn, said: string[]): Promise<Reply["stop"]> {
  const failures = new Map<string, number>();
  const stop = (code: Reply["stop"], message: string): Reply["stop"] => {
    turn.notify({ level: "warning", code, message, fix: "Send another message to go on." });
    return code;
  };
  for (let step = 0; step < MAX_STEPS; step++) {
    const { calls, isCut } = await ask(turn, said);
    if (calls.length === 0)
      return isCut ? stop("length", "the reply was cut off at the model's length limit") : "done";
    let stuck: string | undefined;
    // One at a time: each may ask the user, and may need what the last one wrote.
    for (const call of calls) {
      turn.signal.throwIfAborted();
      const failure = await runCall(turn, call);
      // A test that fails again after an edit is not the same failure.
      if (failure === undefined && call.toolName === "write_file") failures.clear();
      if (failure === undefined) continue;
      const key = JSON.stringify([call.toolName, call.input, failure]);
      failures.set(key, (failures.get(key) ?? 0) + 1);
      if (failures.get(key) === MAX_SAME_FAILURES) stuck = call.toolName;
    }
    if (stuck)
      return stop(
        "repeated-failure",
        `stopped: the same ${stuck} call failed ${MAX_SAME_FAILURES} times in the same way`,
      );
  }
  return stop("step-limit", `stopped at the limit of ${MAX_STEPS} steps for one message`);
}
