import { repairConversation } from "@briefkit/compression";
import type { Session } from "@briefkit/session";
import type { Notice } from "@briefkit/text";
import { type ModelMessage, pruneMessages } from "ai";
import type { Entry } from "./saved/format.js";
import type { Journal } from "./saved/journal.js";

/** The history that the model gets. Each change is saved as it is made. */
export interface Conversation {
  readonly id: string | undefined;
  readonly messages: readonly ModelMessage[];
  onNotice?(notice: Notice): void;
  add(message: ModelMessage): void;
  replace(messages: ModelMessage[]): void;
  /** Takes the last message back. The file keeps it. */
  withdraw(): void;
  /** Gives each unanswered call an "interrupted" result. */
  mend(): Notice[];
  /** Call it after the prompt was rebuilt or a hint arrived. */
  saveSession(): void;
  /** A provider refuses signed reasoning under any prompt but the one that it was made under. */
  sendUnder(system: string): void;
}

export function openConversation(
  session: Session,
  journal?: Journal,
  saved: ModelMessage[] = [],
): Conversation {
  let messages = saved;
  let lastSystem: string | undefined;
  let hasSnapshot = false;

  function record(entry: Entry): void {
    const notice = journal?.append(entry);
    if (notice) conversation.onNotice?.(notice);
  }

  const conversation: Conversation = {
    get id() {
      return journal?.id;
    },
    get messages() {
      return messages;
    },
    add(message) {
      messages = [...messages, message];
      if (!hasSnapshot) conversation.saveSession();
      record({ type: "message", message });
    },
    replace(replacement) {
      messages = replacement;
      record({ type: "history", messages });
    },
    withdraw() {
      messages = messages.slice(0, -1);
      record({ type: "withdrawn" });
    },
    mend() {
      const { conversation: mended, notices } = repairConversation(messages, { format: "ai-sdk" });
      if (mended === messages) return notices;
      const isOnlyLonger = messages.every((message, index) => mended[index] === message);
      if (isOnlyLonger) for (const added of mended.slice(messages.length)) conversation.add(added);
      else conversation.replace(mended);
      return notices;
    },
    saveSession() {
      // A conversation in which nothing was said leaves no file.
      if (messages.length === 0 && !hasSnapshot) return;
      hasSnapshot = true;
      record({ type: "session", cwd: session.cwd, snapshot: session.snapshot() });
    },
    sendUnder(system) {
      if (system !== lastSystem) messages = pruneMessages({ messages, reasoning: "all" });
      lastSystem = system;
    },
  };
  return conversation;
}
