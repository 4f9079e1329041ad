import type { CountTokens } from "@briefkit/text";
import { cutMiddle } from "../excerpt.js";
import { MENTIONS } from "../markers.js";
import { identifiersIn, type Mention } from "../mentions.js";
import { emptySections, HEADINGS, type Section, writeEntry, writeSummary } from "./layout.js";
import type { Fact, Ledger } from "./ledger.js";
import { type Queues, queuesOf } from "./priority.js";

/** The most that each section takes of the room on the first round. What is left over is offered again. */
const SHARES = { said: 0.2, remarks: 0.1, files: 0.12, actions: 0.14 };
const RULES_SHARE = 0.7;
const DEMANDS_SHARE = 0.08;
const MENTIONS_SHARE = 0.8;
// A long message is cut to this share of the room, within these bounds.
const QUOTE = { said: { share: 0.1, least: 60, most: 1500 }, remarks: { share: 0.05, least: 50, most: 250 } };
// After this many facts in a row that don't fit, a section is full.
const MAX_MISSES = 8;

export interface Composition {
  ledger: Ledger;
  notes: string;
  tokens: number;
  /** The most that the bare list of identifiers may take. */
  bareTokens: number;
  /** The identifiers that the kept messages hold anyway. */
  present: ReadonlySet<string>;
  isRequestUnderWay: boolean;
  isFocus: ((text: string) => boolean) | undefined;
  count: CountTokens;
}

export interface Summary {
  text: string;
  tokens: number;
  /** What found no room, or not all of it. */
  leftOut: { rules: number; messages: number };
}

/** Chooses what fits. The first two lines are written even where they don't. */
export function composeSummary(composition: Composition): Summary {
  const { ledger, count, isFocus } = composition;
  const queues = queuesOf(ledger, isFocus);
  const ranked = ledger.mentions.ranked(count, isFocus);
  // Pieces need not add up to the whole under every way of counting.
  for (let room = composition.tokens, round = 1; ; round++) {
    const summary = fill(composition, queues, ranked, room);
    if (summary.tokens <= composition.tokens || room <= 0) return summary;
    room -= (summary.tokens - composition.tokens) * round * round;
  }
}

interface Draft {
  /** Each chosen fact, with its text as quoted. */
  chosen: Map<Fact, string>;
  opened: Set<Section>;
  present: Set<string>;
  left: number;
  room: number;
  count: CountTokens;
}

function fill(composition: Composition, queues: Queues, ranked: Mention<Fact>[], room: number): Summary {
  const { ledger, notes, count, isRequestUnderWay } = composition;
  const sections = { ...emptySections(), notes: notes ? [notes] : [] };
  const left = room - count(writeSummary(sections, isRequestUnderWay));
  const present = identifiersIn([notes], new Set(composition.present));
  const draft: Draft = { chosen: new Map(), opened: new Set(), present, left, room, count };
  // A short message that is a rule stands once, among the rules.
  const isNew = (fact: Fact): boolean => !draft.chosen.has(ledger.facts.rules.get(fact.text) ?? fact);

  take(draft, queues.rules, room * RULES_SHARE);
  take(draft, queues.demands, room * DEMANDS_SHARE);
  const rest = draft.left;
  take(draft, queues.said.filter(isNew), rest * SHARES.said);
  for (const name of ["files", "actions", "remarks"] as const) take(draft, queues[name], rest * SHARES[name]);
  const mentioned = takeMentions(draft, ranked, draft.left * MENTIONS_SHARE, composition.bareTokens);
  take(draft, queues.rules, draft.left);
  for (const share of [0.4, 1]) {
    take(draft, queues.said.filter(isNew), draft.left * share);
    for (const name of ["files", "actions", "remarks"] as const)
      take(draft, queues[name], draft.left * share);
  }

  const beside = new Map<Fact | undefined, string[]>();
  for (const { word, place } of mentioned) {
    if (present.has(word)) continue;
    const key = place && draft.chosen.has(place) ? place : undefined;
    if (!beside.get(key)?.push(word)) beside.set(key, [word]);
  }
  for (const [fact, quoted] of [...draft.chosen].sort(([a], [b]) => a.order - b.order)) {
    const words = beside.get(fact);
    sections[fact.section].push(words ? quoted + MENTIONS + words.join(" ") : quoted);
  }
  const bare = beside.get(undefined);
  if (bare) sections.seen.push(bare.join(" "));
  const text = writeSummary(sections, isRequestUnderWay);
  const isWhole = (fact: Fact | undefined): boolean =>
    fact !== undefined && draft.chosen.get(fact) === fact.text;
  const isLost = ({ text }: Fact): boolean =>
    !isWhole(ledger.facts.said.get(text)) && !isWhole(ledger.facts.rules.get(text));
  const leftOut = { rules: queues.rules.filter(isLost).length, messages: queues.said.filter(isLost).length };
  return { text, tokens: count(text), leftOut };
}

function take(draft: Draft, queue: readonly Fact[], allowance: number): void {
  const floor = Math.max(0, draft.left - allowance);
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
  const quoted = quote(fact, draft);
  const price =
    count(`${writeEntry(section, quoted)}\n`) + (opened.has(section) ? 0 : count(`${HEADINGS[section]}\n`));
  if (price > maxTokens) return false;
  draft.left -= price;
  draft.chosen.set(fact, quoted);
  opened.add(section);
  identifiersIn([quoted], draft.present);
  return true;
}

function quote({ section, text }: Fact, { room, count }: Draft): string {
  if (section !== "said" && section !== "remarks") return text;
  const { share, least, most } = QUOTE[section];
  const cut = cutMiddle(text, count(text), Math.min(most, Math.max(least, room * share)), count);
  return section === "said" ? cut : cut.replace(/\s+/g, " ").trim();
}

/** An identifier goes beside the line that it came from, and brings that line in once several share it. */
function takeMentions(
  draft: Draft,
  ranked: Mention<Fact>[],
  allowance: number,
  maxBare: number,
): Mention<Fact>[] {
  const { count, chosen } = draft;
  const floor = draft.left - allowance;
  const opening = count(MENTIONS);
  const taken: Mention<Fact>[] = [];
  const tokensAt = new Map<Fact | undefined, number>();
  let bare = count(`${HEADINGS.seen}\n`);
  draft.left -= bare;
  for (const mention of ranked) {
    const { word, tokens, place } = mention;
    if (draft.left - floor < 2) break;
    if (draft.present.has(word)) continue;
    const gathered = tokensAt.get(place) ?? 0;
    const isCrowded = bare + tokens > maxBare;
    if (place && !chosen.has(place) && (isCrowded || gathered * 3 > place.text.length)) {
      if (choose(draft, place, draft.left - floor - opening - tokens)) {
        bare -= gathered;
        draft.left -= gathered > 0 ? opening : 0;
      }
    }
    const isPlaced = place !== undefined && chosen.has(place);
    const price = tokens + (isPlaced && gathered === 0 ? opening : 0);
    if (price > draft.left - floor || (!isPlaced && isCrowded)) continue;
    draft.left -= price;
    if (!isPlaced) bare += tokens;
    tokensAt.set(place, gathered + tokens);
    taken.push(mention);
  }
  if (taken.length === 0) draft.left += bare;
  return taken;
}
