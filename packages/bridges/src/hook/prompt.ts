import { createSession } from "@briefkit/session";
import type { Notice } from "@briefkit/text";
import type { Conversation } from "./conversation.js";
import { cutToRoom, HOST_LIMIT, limitAdvice } from "./limit.js";
import type { Call, Turn } from "./turn.js";

const SIZE_PER_TOKEN = 4;

/** The attachments of a prompt, without the prompt, which the host has. */
export async function onPrompt({ host, event, options }: Call, conversation: Conversation): Promise<Turn> {
  if (!event.prompt.includes("@")) return { conversation, text: "", notices: [] };
  // References are budgeted in tokens. Counted like this, what is refused is just what the host would cut.
  const countTokens = (text: string): number => Math.ceil(host.size(text) / SIZE_PER_TOKEN);
  const { cwd, snapshot } = conversation;
  const session = await createSession({ ...options, cwd, resume: snapshot, countTokens });
  const room = HOST_LIMIT / SIZE_PER_TOKEN + countTokens(event.prompt);
  const { text, notices } = await session.expand(event.prompt, { room });
  const cut = cutToRoom(host, text.slice(event.prompt.length).trimStart(), "the references", HOST_LIMIT);
  const explained = (notice: Notice): Notice =>
    notice.code === "reference-too-large"
      ? { ...notice, fix: [limitAdvice(host), notice.fix].filter(Boolean).join(" ") }
      : notice;
  return { conversation, text: cut.text, notices: [...notices.map(explained), ...cut.notices] };
}
