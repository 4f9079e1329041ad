import { fencedSpans } from "@briefkit/text";
import { DEMANDING, DEMANDING_UNSPACED, LASTING, LASTING_UNSPACED, NO_RULE, OPENERS } from "./rule-words.js";

// A message this short is kept whole, since its other sentences tell what the rule is about.
const WHOLE_MESSAGE_CHARS = 240;
// Longer runs with no full stop are pasted data.
const MAX_SENTENCE_CHARS = 1200;
const MAX_LIST_ITEMS = 30;
const SENTENCE_END = /(?<=[.!?])(?<!\b(?:e\.g|i\.e|etc|vs|\d)\.)\s+|(?<=[。！？])/;
const LIST_ITEM = /^\s*(?:[-*•]|\d+[.)])\s/;
const LETTER = "a-zà-ÿа-яё";

let patterns: Record<"noRule" | "lasting" | "opener" | "demanding", RegExp> | undefined;

function buildPatterns(): NonNullable<typeof patterns> {
  const anyOf = (words: string): string => `(?<![${LETTER}])(?:${words})(?![${LETTER}])`;
  return {
    noRule: new RegExp(`\\b(?:${NO_RULE})\\b`, "g"),
    lasting: new RegExp(`${anyOf(LASTING)}|${LASTING_UNSPACED}`),
    opener: new RegExp(
      `(?:^[-*•\\d.) ]*|[.:;!,] )(?:(?:please|also|and|but|bitte|por favor),? )?(?:${OPENERS}) `,
    ),
    demanding: new RegExp(`${anyOf(DEMANDING)}|${DEMANDING_UNSPACED}`),
  };
}

/** 3: says that it lasts. 2: forbids or prescribes. 1: some demand. 0: no rule. */
export function ruleStrength(text: string): number {
  patterns ??= buildPatterns();
  const lower = text.toLowerCase().replaceAll("’", "'").replace(patterns.noRule, "…");
  if (patterns.lasting.test(lower)) return 3;
  if (patterns.opener.test(lower)) return 2;
  return patterns.demanding.test(lower) ? 1 : 0;
}

/** The passages of a user's message that read as rules, word for word. */
export function rulesIn(words: string): string[] {
  if (ruleStrength(words) === 0 && !words.includes("\n")) return [];
  if (words.length <= WHOLE_MESSAGE_CHARS) return words.split("\n").some(isRule) ? [words] : [];
  const rules: string[] = [];
  const lines = outsideFences(words).split("\n");
  for (let at = 0; at < lines.length; at++) {
    const line = lines[at] ?? "";
    if (ruleStrength(line) === 0) continue;
    let end = at + 1;
    // "Rules:" makes rules of the list under it.
    if (/[:：]\s*$/.test(line) && line.length <= WHOLE_MESSAGE_CHARS) {
      while (end - at <= MAX_LIST_ITEMS && LIST_ITEM.test(lines[end] ?? "")) end++;
    }
    // A sentence may be wrapped over several lines.
    while (end - at < 4 && /[a-z,] ?\r?$/.test(lines[end - 1] ?? "") && /^[a-z]/.test(lines[end] ?? ""))
      end++;
    const passage = lines.slice(at, end).join("\n").trim();
    const isOne = end > at + 1 || passage.length <= WHOLE_MESSAGE_CHARS;
    for (const rule of isOne ? [passage] : passage.split(SENTENCE_END)) if (isRule(rule)) rules.push(rule);
    at = end - 1;
  }
  return rules;
}

function isRule(text: string): boolean {
  if (text.length > MAX_SENTENCE_CHARS) return false;
  const strength = ruleStrength(text);
  return strength > 1 || (strength === 1 && !/[?？]\s*$/.test(text));
}

function outsideFences(text: string): string {
  let kept = "";
  let from = 0;
  for (const { start, end } of fencedSpans(text)) {
    kept += `${text.slice(from, start)}\n`;
    from = end;
  }
  return kept + text.slice(from);
}
