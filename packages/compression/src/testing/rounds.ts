import { expect } from "vitest";
import { compress, type Summarize } from "../index.js";
import { type FORMATS, history, type Json, lines, summaryOf, type Turn, work } from "./histories.js";

export const contextLength = 8000;
export const summarise = async (turns: Turn[], options: object = {}): Promise<string> =>
  summaryOf(
    (await compress(history("openai", [...turns, ...work(30)]), { contextLength, ...options })).conversation,
  );

export async function threeTimes(
  format: (typeof FORMATS)[number],
  turns: Turn[],
  summarize?: Summarize,
): Promise<Json[]> {
  let messages = history(format, turns);
  for (const tag of ["a", "b", "c"]) {
    const chatter = Array.from({ length: 30 }, (_, n) => ({
      user: `No, don't do it that way, it should be ${tag}${n}. ${lines(1)}`,
    }));
    const result = await compress([...messages, ...history(format, [...chatter, ...work(30, tag)])], {
      contextLength,
      summarize,
    });
    expect(result.report.summary).toBeDefined();
    messages = result.conversation;
  }
  return messages;
}
