import type { CountTokens } from "@briefkit/text";
import { cutEndsAt } from "./excerpt.js";
import { focusTest } from "./focus.js";
import { eachIdentifier } from "./identifiers.js";
import { hintsAt, MENTIONS } from "./markers.js";
import { createMentions, identifiersIn, type Mention } from "./mentions.js";
import { type Part, type Step, textsOf } from "./message.js";
import type { Entry } from "./protect.js";
import { attachmentsAt } from "./shrink.js";

/** Whether the identifiers that are not `present` take more than `tokens`. It stops as soon as it knows. */
export function losesMoreThan(
  tokens: number,
  entries: Entry[],
  present: ReadonlySet<string>,
  count: CountTokens,
): boolean {
  const lost = new Set<string>();
  let left = tokens;
  const price = (word: string): void => {
    if (present.has(word) || lost.has(word)) return;
    lost.add(word);
    left -= count(` ${word}`) + 1;
  };
  return entries.some(({ step }) => {
    for (const text of textsOf([step])) eachIdentifier(text.slice(0, hintsAt(text)), price);
    return left < 0;
  });
}

/** The identifiers that masking would lose, each with the masked part that it stood in. */
export function rankMasked(
  entries: Entry[],
  masked: Step[],
  present: ReadonlySet<string>,
  count: CountTokens,
  focus: string | undefined,
): Mention<Part>[] {
  const mentions = createMentions<Part>();
  for (const [position, { step }] of entries.entries()) {
    for (const [inStep, message] of step.entries()) {
      for (const [inMessage, part] of message.parts.entries()) {
        const line = masked[position]?.[inStep]?.parts[inMessage];
        if (line === part) continue;
        const { text } = part;
        const gone =
          part.kind === "text" ? text.slice(attachmentsAt(part, message)) : text.slice(0, hintsAt(text));
        mentions.add(gone, "output", 1 - position / entries.length, line);
      }
    }
  }
  return mentions.ranked(count, present, focusTest(focus));
}

/** Writes each identifier on the masked or cut part that lost it, as far as the room goes. */
export function addMentions(
  masked: Step[],
  recent: Map<number, Step>,
  ranked: Mention<Part>[],
  room: number,
  count: CountTokens,
): void {
  const present = identifiersIn(textsOf([...recent.values()]));
  const replacements = partsReplaced(masked, recent);
  const lines = new Map<Part, string[]>();
  const opening = count(MENTIONS) + 1;
  let left = room;
  for (const { word, tokens, place: line } of ranked) {
    const place = replacements.get(line) ?? line;
    if (!place?.edited || present.has(word)) continue;
    const words = lines.get(place);
    const price = Math.ceil(tokens) + (words ? 0 : opening);
    if (price > left) continue;
    left -= price;
    if (words) words.push(word);
    else lines.set(place, [word]);
  }
  // Edited parts are our own copies.
  for (const [part, words] of lines) {
    const at = part.edited === "cut" ? cutEndsAt(part.text) : part.text.length;
    part.text = part.text.slice(0, at) + MENTIONS + words.join(" ") + part.text.slice(at);
    part.tokens = count(part.text);
  }
}

/** For each masked line that a recent step makes needless, the part that stands there instead. */
function partsReplaced(masked: Step[], recent: Map<number, Step>): Map<Part | undefined, Part> {
  const replacements = new Map<Part | undefined, Part>();
  for (const [position, step] of recent) {
    const lines = masked[position]?.flatMap(({ parts }) => parts) ?? [];
    for (const [at, part] of step.flatMap(({ parts }) => parts).entries()) replacements.set(lines[at], part);
  }
  return replacements;
}
