import type { Conversation } from "./conversation.js";
import type { Host } from "./hosts.js";
import { HOST_LIMIT, joined } from "./limit.js";
import { onPrompt } from "./prompt.js";
import { resumed, start } from "./start.js";
import { onTool } from "./tool.js";
import { lastSummaryAt } from "./transcript.js";
import type { Call, Turn } from "./turn.js";

/** Works out one call's answer. It writes nothing. */
export async function takeTurn(call: Call, saved?: Conversation): Promise<Turn> {
  const { host, event } = call;
  const begun = await current(call, saved);
  const answer = event.kind === "tool" ? onTool : event.kind === "prompt" ? onPrompt : undefined;
  const own = await answer?.(call, begun.conversation);
  const turn = own ? { ...own, notices: [...begun.notices, ...own.notices] } : begun;
  const isHeard =
    event.kind !== "compress" && !(event.kind === "start" && host.deafAt?.includes(event.cause ?? ""));
  return isHeard ? withOwedParts(host, turn) : turn;
}

/** The conversation as it stands, begun again where the host has lost what it was sent. */
async function current(call: Call, saved?: Conversation): Promise<Turn> {
  const { host, event } = call;
  const summaryAt = lastSummaryAt(call) ?? saved?.summaryAt;
  const isStart = event.kind === "start" || event.kind === "compress";
  if (saved && !isStart && summaryAt === saved.summaryAt)
    return { conversation: saved, text: "", notices: [] };

  // A compaction happens wherever the shell has wandered to. Any other start is where the user is.
  const cwd =
    saved && (event.kind !== "start" || event.cause === "compact") ? saved.cwd : (call.startedIn ?? call.cwd);
  const turn = await start(call, cwd, { midway: !saved && !isStart });
  const keeps = saved?.cwd === cwd && event.cause === "resume" && summaryAt === saved.summaryAt;
  const conversation = keeps ? resumed(host, saved, turn.conversation) : turn.conversation;
  return { ...turn, conversation: { ...conversation, summaryAt } };
}

/** Puts before the text as much of the opening as still fits. The rest waits for the next event. */
function withOwedParts(host: Host, turn: Turn): Turn {
  const { owed } = turn.conversation;
  const withParts = (count: number): string => joined([...owed.slice(0, count), turn.text]);
  let count = 0;
  while (count < owed.length && host.size(withParts(count + 1)) <= HOST_LIMIT) count++;
  return { ...turn, text: withParts(count), conversation: { ...turn.conversation, owed: owed.slice(count) } };
}
