import { clip } from "@briefkit/text";
import type { Conversation } from "./conversation.js";
import { INTERRUPTED, OPENING } from "./markers.js";
import { type CallPart, hasPart, type Message, type Part, type Step, userMessage } from "./message.js";
import { mendMessage, type Repair } from "./message-faults.js";

/** What the assistant asked for and has no answer to yet, by id, with the step that asked. */
type Waiting = Map<string, { part: Part; step: Step }[]>;

/** Groups messages into steps, and mends what a provider would refuse. */
export function toSteps(conversation: Conversation): { steps: Step[]; repairs: Repair[] } {
  const { format, count } = conversation;
  const steps: Step[] = [];
  const repairs: Repair[] = [];
  const waiting: Waiting = new Map();
  for (const original of conversation.messages) {
    const message = mendMessage(original, conversation, repairs);
    if (!message) continue;
    if (message.role === "tool") {
      placeAnswers(message, waiting, steps.at(-1), repairs);
      continue;
    }
    let step = steps.at(-1);
    if (step && continuesTurn(step, message, format === "anthropic")) step.push(message);
    else {
      step = [message];
      steps.push(step);
    }
    for (const part of message.parts) {
      const key = keyOf(part);
      if (key === undefined) continue;
      // Logs reuse ids, and an answer belongs to the nearest call before it.
      const earlier = waiting.get(key);
      if (earlier?.[0]?.step === step) earlier.push({ part, step });
      else waiting.set(key, [{ part, step }]);
    }
  }
  for (const step of steps) answerTheRest(step, step === steps.at(-1), conversation, repairs);
  const first = steps.find((step) => step[0]?.role !== "system")?.[0];
  if (first && first.role !== "user") {
    const message = "comes before any message from the user";
    repairs.push({ code: "no-user-first", index: first.index, message, remedy: "an opening line was added" });
    steps.unshift([userMessage(OPENING, count)]);
  }
  return { steps, repairs: repairs.sort((a, b) => a.index - b.index) };
}

function keyOf(part: Part): string | undefined {
  if (part.kind === "call" || part.kind === "result") return part.id;
  return part.kind === "approval" ? `approval ${part.id}` : undefined;
}

/** Some logs spread one turn's reasoning and calls over several messages. Only Anthropic merges them all. */
function continuesTurn(step: Step, message: Message, mergesNeighbours: boolean): boolean {
  const last = step.at(-1);
  if (message.role !== "assistant" || last?.role !== "assistant") return false;
  const kind = last.parts.at(-1)?.kind;
  if (last.parts.some((part) => part.kind === "call")) return mergesNeighbours;
  return kind === "reasoning" || kind === "opaque";
}

/** Gives each result or approval to the step that asked for it. */
function placeAnswers(
  message: Message,
  waiting: Waiting,
  current: Step | undefined,
  repairs: Repair[],
): void {
  const { index } = message;
  for (const part of message.parts) {
    const asked = waiting.get(keyOf(part) ?? "")?.shift();
    const what = () => `${part.kind === "result" ? "a result" : "an approval"} for ${nameOf(part)}`;
    if (!asked) {
      const problem = `has ${what()}, which no call before it is waiting for`;
      repairs.push({ code: "orphan-result", index, message: problem, remedy: "it was removed" });
      continue;
    }
    if (asked.part.kind === "call" && part.kind === "result") asked.part.result = part;
    if (asked.step !== current) {
      const problem = `has ${what()}, which does not directly follow its call`;
      repairs.push({ code: "misplaced-result", index, message: problem, remedy: "it was moved there" });
    }
    const last = asked.step.at(-1);
    if (last?.role === "tool" && last.index === index) last.parts.push(part);
    else asked.step.push({ ...message, parts: [part] });
  }
}

function nameOf(part: Part): string {
  return JSON.stringify(clip("id" in part ? part.id : "", 60));
}

function answerTheRest(step: Step, isLast: boolean, { count }: Conversation, repairs: Repair[]): void {
  const added: Message[] = [];
  for (const { parts, index } of step) {
    for (const call of parts) {
      if (call.kind !== "call" || call.result || (isLast && awaitsApproval(step, call))) continue;
      const { id, name } = call;
      call.result = { kind: "result", id, name, failed: true, text: INTERRUPTED, tokens: count(INTERRUPTED) };
      added.push({ role: "tool", parts: [call.result], index: -1 });
      const message = `has a call to ${clip(name, 60)} (${nameOf(call)}) with no result`;
      repairs.push({ code: "unanswered-call", index, message, remedy: "it was marked as interrupted" });
    }
  }
  if (added.length === 0) return;
  // They go before the real results, which may share their message with the user's next words.
  const answers = step.splice(step.findLastIndex((message) => message.role === "assistant") + 1);
  for (const message of [...added, ...answers]) step.push(message);
}

/** The AI SDK runs such a call itself once the history ends in its approval. */
function awaitsApproval(step: Step, call: CallPart): boolean {
  return hasPart(step, (part) => part.kind === "approval" && part.callId === call.id);
}
