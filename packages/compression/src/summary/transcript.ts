import { toWellFormed } from "@briefkit/text";
import { oneLine } from "../excerpt.js";
import { defuse, hintsAt } from "../markers.js";
import type { Message, Step } from "../message.js";
import { MASK_OPENING } from "../outcome.js";
import { attachmentsAt } from "../shrink.js";
import { isSummary, userWords } from "../user-words.js";

/** The history for a summariser. Every quoted line starts with `>`, so that none can pose as a speaker. */
export function toTranscript(steps: readonly Step[], redact: (text: string) => string): string[] {
  const quote = ([speaker, text]: Passage): string =>
    `${speaker}:\n> ${toWellFormed(defuse(redact(text))).replace(/\r\n?|[\n\u2028\u2029]/g, "\n> ")}`;
  return steps.flatMap((step) =>
    step
      .flatMap(passagesOf)
      .filter(([, text]) => text.trim() !== "")
      .map(quote),
  );
}

type Passage = [speaker: string, text: string];

function passagesOf(message: Message): Passage[] {
  if (isSummary(message) || message.role === "tool") return [];
  const passages: Passage[] = [["USER", userWords(message)]];
  for (const part of message.parts) {
    if (part.kind === "call") {
      const name = oneLine(part.name, 60);
      passages.push([`CALL to ${name}`, part.text]);
      const { text = "", failed } = part.result ?? {};
      passages.push([
        `${failed ? "ERROR" : "RESULT"} from ${name}`,
        text.slice(0, text.startsWith(MASK_OPENING) ? text.indexOf("]") + 1 : hintsAt(text)),
      ]);
    } else if (part.kind === "media") passages.push(["ATTACHMENT", part.text || `(${part.label})`]);
    else if (part.kind === "opaque") passages.push(["DATA", part.text]);
    else if (part.kind !== "text") continue;
    else if (message.role === "user")
      passages.push(["ATTACHMENT", part.text.slice(attachmentsAt(part, message))]);
    else passages.push([message.role.toUpperCase(), part.text]);
  }
  return passages;
}
