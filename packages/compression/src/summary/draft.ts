import type { CountTokens } from "@briefkit/text";
import { cutMiddle, UNEVEN_SPACE } from "../excerpt.js";
import { MENTIONS } from "../markers.js";
import { identifiersIn, type Mention } from "../mentions.js";
import { redactSecrets } from "../redact.js";
import { emptySections, HEADINGS, type Section, type Sections, writeEntry } from "./layout.js";
import type { Fact } from "./ledger.js";

// A long message is cut to this share of the room, within these bounds.
const QUOTE = {
  opening: { share: 0.2, least: 60, most: 3000 },
  said: { share: 0.1, least: 60, most: 1500 },
  remarks: { share: 0.05, least: 50, most: 250 },
};
// After this many facts in a row that don't fit, a section is full.
const MAX_MISSES = 8;
const LEAST_LINE_TOKENS = 4;
const MOST_CHARS_PER_TOKEN = 5;
const LEAST_CUT_SHARE = 0.8;

/** A summary while its room is being spent. */
export interface Draft {
  /** Each chosen fact, with its text as quoted. */
  chosen: Map<Fact, string>;
  /** Each fact that was priced, since one that misses is offered again. */
  quotes: Map<Fact, { quoted: string; tokens: number }>;
  mentioned: Set<Mention<Fact>>;
  opened: Set<Section>;
  present: Set<string>;
  left: number;
  room: number;
  count: CountTokens;
}

/** Chooses from the front of a queue until the allowance is spent. */
export function take(draft: Draft, queue: readonly Fact[], allowance: number): void {
  const floor = Math.max(0, draft.left - allowance);
  if (draft.left - floor < LEAST_LINE_TOKENS) return;
  let misses = 0;
  for (const fact of queue) {
    if (draft.chosen.has(fact)) continue;
    if (choose(draft, fact, draft.left - floor)) misses = 0;
    else if (++misses >= MAX_MISSES && fact.section !== "rules") return;
  }
}

function choose(draft: Draft, fact: Fact, maxTokens: number): boolean {
  const { section } = fact;
  const { count, opened } = draft;
  if (maxTokens < LEAST_LINE_TOKENS) return false;
  const known = draft.quotes.get(fact);
  if (!known && leastTokens(fact, draft) > maxTokens) return false;
  const quoted = known?.quoted ?? quote(fact, draft);
  const tokens = known?.tokens ?? count(`${writeEntry(section, quoted)}\n`);
  if (!known) draft.quotes.set(fact, { quoted, tokens });
  const price = tokens + (opened.has(section) ? 0 : count(`${HEADINGS[section]}\n`));
  if (price > maxTokens) return false;
  draft.left -= price;
  draft.chosen.set(fact, quoted);
  opened.add(section);
  identifiersIn([quoted], draft.present);
  return true;
}

/** The size to which a fact is cut, if it may be. Among the user's words, only a rule has a rank. */
function limitOf({ section, rank, isOpening }: Fact, { room }: Draft): number {
  if (section !== "remarks" && (section !== "said" || rank > 0)) return Number.POSITIVE_INFINITY;
  const { share, least, most } = QUOTE[isOpening ? "opening" : section];
  return Math.min(most, Math.max(least, room * share));
}

/** A guess from the length alone, which spares quoting what can't fit. A rule is always priced exactly. */
function leastTokens(fact: Fact, draft: Draft): number {
  if (fact.section === "rules") return 0;
  return Math.min(fact.text.length / MOST_CHARS_PER_TOKEN, limitOf(fact, draft) * LEAST_CUT_SHARE);
}

function quote(fact: Fact, draft: Draft): string {
  const { section, text } = fact;
  if (section === "actions") return redactSecrets(text);
  const limit = limitOf(fact, draft);
  if (limit === Number.POSITIVE_INFINITY) return text;
  const cut = cutMiddle(text, draft.count(text), limit, draft.count);
  return section === "said" ? cut : cut.replace(UNEVEN_SPACE, " ").trim();
}

/** An identifier goes beside the line that it came from, and brings that line in once several share it. */
export function takeMentions(
  draft: Draft,
  ranked: Mention<Fact>[],
  allowance: number,
  maxBare: number,
): void {
  const { count, chosen, mentioned } = draft;
  const floor = draft.left - allowance;
  const opening = count(MENTIONS);
  const tokensAt = new Map<Fact | undefined, number>();
  let bare = count(`${HEADINGS.seen}\n`);
  const gather = ({ tokens, place }: Mention<Fact>): void => {
    tokensAt.set(place, (tokensAt.get(place) ?? 0) + tokens);
    if (!place || !chosen.has(place)) bare += tokens;
  };
  if (mentioned.size === 0) draft.left -= bare;
  for (const mention of mentioned) if (!draft.present.has(mention.word)) gather(mention);
  for (const mention of ranked) {
    const { word, tokens, place } = mention;
    if (draft.left - floor < 2) break;
    if (draft.present.has(word) || mentioned.has(mention)) continue;
    const gathered = tokensAt.get(place) ?? 0;
    const isCrowded = bare + tokens > maxBare;
    const isWorthIt = place && !chosen.has(place) && (isCrowded || gathered * 3 > place.text.length);
    if (isWorthIt && choose(draft, place, draft.left - floor - opening - tokens)) {
      bare -= gathered;
      draft.left -= gathered > 0 ? opening : 0;
    }
    const isPlaced = place !== undefined && chosen.has(place);
    const price = tokens + (isPlaced && gathered === 0 ? opening : 0);
    if (price > draft.left - floor || (!isPlaced && isCrowded)) continue;
    draft.left -= price;
    gather(mention);
    mentioned.add(mention);
  }
}

export function sectionsOf({ chosen, mentioned, present }: Draft): Sections {
  const beside = new Map<Fact | undefined, string[]>();
  for (const { word, place } of mentioned) {
    if (present.has(word)) continue;
    const key = place && chosen.has(place) ? place : undefined;
    if (!beside.get(key)?.push(word)) beside.set(key, [word]);
  }
  const sections = emptySections();
  for (const [fact, quoted] of [...chosen].sort(([a], [b]) => a.order - b.order)) {
    const words = beside.get(fact);
    sections[fact.section].push(words ? quoted + MENTIONS + words.join(" ") : quoted);
  }
  const bare = beside.get(undefined);
  if (bare) sections.seen.push(bare.join(" "));
  return sections;
}
