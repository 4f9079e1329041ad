import type { CountTokens } from "@briefkit/text";

import { identifiersIn, type Mention } from "../mentions.js";
import { sum } from "../message.js";
import { type Draft, sectionsOf, take, takeMentions } from "./draft.js";
import { emptySections, type Sections, writeSummary } from "./layout.js";
import type { Fact, Ledger } from "./ledger.js";
import { type Queues, queuesOf } from "./priority.js";

/** The most that each section takes of the room before any identifier does. */
const FIRST_SHARES = { said: 0.08, deeds: 0.2, files: 0.1, actions: 0.05, remarks: 0.03 };
/** And how much more before the unlikely identifiers do. What is left over is offered again. */
const SECOND_SHARES = { said: 0.1, deeds: 0, files: 0.04, actions: 0.07, remarks: 0.07 };
/** The likely identifiers hold this share of all the scores. */
const LIKELY_SHARE = 0.95;
// Work returns to the files that it has changed.
const CHANGED_FILE_BOOST = 2;
const MARGIN_TOKENS = 4;
const RULES_SHARE = 0.7;
const OPENING_SHARE = 0.3;
const LAST_WORDS_SHARE = 0.2;
const DEMANDS_SHARE = 0.08;
const MENTIONS_SHARE = 0.95;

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
  const ranked = ledger.mentions.ranked(count, composition.present, isFocus, ({ section, rank }) =>
    section === "files" && rank > 0 ? CHANGED_FILE_BOOST : 1,
  );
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
  take(draft, queues.opening.filter(isNew), room * OPENING_SHARE);
  // The last words of each side say where the work stands, and may be longer than their sections' shares.
  take(
    draft,
    [...queues.said.slice(0, 1).filter(isNew), ...queues.remarks.slice(0, 1)],
    room * LAST_WORDS_SHARE,
  );
  take(draft, queues.demands, room * DEMANDS_SHARE);
  const rest = draft.left;
  const takeShares = (shares: typeof FIRST_SHARES): void => {
    for (const name of ["said", "deeds", "files", "actions", "remarks"] as const) {
      const queue = name === "said" ? queues.said.filter(isNew) : queues[name];
      take(draft, queue, rest * shares[name]);
    }
  };
  takeShares(FIRST_SHARES);
  takeMentions(draft, likelyOf(ranked), draft.left * MENTIONS_SHARE, composition.bareTokens);
  takeShares(SECOND_SHARES);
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

function likelyOf(ranked: Mention<Fact>[]): Mention<Fact>[] {
  const worth = ({ score, tokens }: Mention<Fact>): number => score * tokens;
  let left = sum(ranked, worth) * LIKELY_SHARE;
  let taken = 0;
  for (const mention of ranked) {
    if (left <= 0) break;
    left -= worth(mention);
    taken++;
  }
  return ranked.slice(0, taken);
}
