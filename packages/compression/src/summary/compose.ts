import type { CountTokens } from "@briefkit/text";

import { identifiersIn, type Mention } from "../mentions.js";
import { type Draft, sectionsOf, take, takeMentions } from "./draft.js";
import { emptySections, type Sections, writeSummary } from "./layout.js";
import type { Fact, Ledger } from "./ledger.js";
import { type Queues, queuesOf } from "./priority.js";

/** The most that each section takes of the room on the first round. What is left over is offered again. */
const SHARES = { said: 0.2, deeds: 0.2, files: 0.12, actions: 0.1, remarks: 0.1 };
const MARGIN_TOKENS = 4;
const RULES_SHARE = 0.7;
const DEMANDS_SHARE = 0.08;
const MENTIONS_SHARE = 0.9;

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
  const ranked = ledger.mentions.ranked(count, composition.present, isFocus);
  // Pieces need not add up to the whole under every way of counting.
  for (let room = composition.tokens, round = 1; ; round++) {
    const summary = fill(composition, queues, ranked, room);
    if (summary.tokens <= composition.tokens || room <= 0) return summary;
    room -= (summary.tokens - composition.tokens + MARGIN_TOKENS) * round * round;
  }
}

function fill(composition: Composition, queues: Queues, ranked: Mention<Fact>[], room: number): Summary {
  const { ledger, notes, count, isRequestUnderWay } = composition;
  const write = (sections: Sections): string =>
    writeSummary({ ...sections, notes: notes ? [notes] : [] }, isRequestUnderWay);
  const left = room - count(write(emptySections()));
  const present = identifiersIn([notes], new Set(composition.present));
  const draft: Draft = {
    chosen: new Map(),
    quotes: new Map(),
    mentioned: new Set(),
    opened: new Set(),
    present,
    left,
    room,
    count,
  };
  // A short message that is a rule stands once, among the rules.
  const isNew = (fact: Fact): boolean => !draft.chosen.has(ledger.facts.rules.get(fact.text) ?? fact);

  take(draft, queues.rules, room * RULES_SHARE);
  take(draft, queues.demands, room * DEMANDS_SHARE);
  const rest = draft.left;
  take(draft, queues.said.filter(isNew), rest * SHARES.said);
  for (const name of ["deeds", "files", "actions", "remarks"] as const)
    take(draft, queues[name], rest * SHARES[name]);
  takeMentions(draft, ranked, draft.left * MENTIONS_SHARE, composition.bareTokens);
  take(draft, queues.rules, draft.left);
  for (const share of [0.4, 1]) {
    take(draft, queues.said.filter(isNew), draft.left * share);
    for (const name of ["files", "actions", "remarks"] as const)
      take(draft, queues[name], draft.left * share);
  }

  // Each price was rounded up, and later lines made some mentions needless.
  draft.left = room - count(write(sectionsOf(draft))) - MARGIN_TOKENS;
  takeMentions(draft, ranked, draft.left, composition.bareTokens);

  const text = write(sectionsOf(draft));
  const isWhole = (fact: Fact | undefined): boolean =>
    fact !== undefined && draft.chosen.get(fact) === fact.text;
  const isLost = ({ text }: Fact): boolean =>
    !isWhole(ledger.facts.said.get(text)) && !isWhole(ledger.facts.rules.get(text));
  const leftOut = { rules: queues.rules.filter(isLost).length, messages: queues.said.filter(isLost).length };
  return { text, tokens: count(text), leftOut };
}
