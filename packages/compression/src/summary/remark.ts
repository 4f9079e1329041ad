const ANNOUNCEMENT = /^(?:#+ |(?:(?:now|first|next|ok|okay),? )?(?:let's|let me|i'll|i will|i need to)\b)/i;
const CONCLUSION =
  /\b(?:because|root cause|the (?:issue|problem|bug|fix|cause) (?:is|was)|decided?|instead|turns out)\b/i;
const LAST_SENTENCE = /(?:^|[.!?:]\s+|\n)((?:[^.!?:\n]|[.!?:](?!\s))*)$/;
// "Perfect!"
const MIN_REMARK_CHARS = 15;
const MAX_ANNOUNCEMENT_CHARS = 200;

/** What is worth keeping of the assistant's words. With no call to follow they are an answer or a report. */
export function remarkOf(said: string, hasCalls: boolean): { text: string; rank: number } {
  let text = said.trim();
  if (!hasCalls) return { text, rank: 2 };
  const rank = CONCLUSION.test(text) ? 2 : 1;
  // "Let me run the tests:" says no more than the call does.
  const last = LAST_SENTENCE.exec(text.slice(-MAX_ANNOUNCEMENT_CHARS))?.[1] ?? "";
  if (ANNOUNCEMENT.test(last) && !CONCLUSION.test(last)) text = text.slice(0, -last.length).trimEnd();
  return { text: text.length < MIN_REMARK_CHARS ? "" : text, rank };
}
