import type { Fact, Ledger } from "./ledger.js";

/** Each section's facts in the order in which they get room. `demands` are rules that may not last. */
export type Queues = Record<keyof Ledger["facts"] | "demands", Fact[]>;

// The newest few lines say where the work stands, whatever their rank.
const ALWAYS_NEWEST = 2;
// The opening messages set the task and its terms.
const OPENING_RULES = 5;

export function queuesOf({ facts }: Ledger, isFocus: ((text: string) => boolean) | undefined): Queues {
  const newestFirst = (section: Map<string, Fact>): Fact[] =>
    [...section.values()].sort((a, b) => b.order - a.order);
  const byRank = (list: Fact[]): Fact[] => list.sort((a, b) => b.rank - a.rank);
  const byNewsThenRank = (list: Fact[]): Fact[] => [
    ...list.slice(0, ALWAYS_NEWEST),
    ...byRank(list.slice(ALWAYS_NEWEST)),
  ];
  const focusFirst = (list: Fact[]): Fact[] =>
    isFocus
      ? [...list.filter(({ text }) => isFocus(text)), ...list.filter(({ text }) => !isFocus(text))]
      : list;

  const rules = newestFirst(facts.rules).reverse();
  const isFirm = (rule: Fact, position: number): boolean => rule.rank > 1 || position < OPENING_RULES;
  const firm = rules.filter(isFirm);
  const said = newestFirst(facts.said);
  return {
    rules: [...byRank(firm.slice(0, OPENING_RULES)), ...byRank(fromBothEnds(firm.slice(OPENING_RULES)))],
    demands: focusFirst(rules.filter((rule, position) => !isFirm(rule, position)).reverse()),
    // The first message states the goal.
    said: focusFirst([...said.splice(-1), ...said]),
    remarks: focusFirst(byNewsThenRank(newestFirst(facts.remarks))),
    files: focusFirst(byRank(newestFirst(facts.files))),
    actions: focusFirst(byNewsThenRank(newestFirst(facts.actions))),
  };
}

/** Old rules have stood longest, and new ones may overrule them. */
function fromBothEnds(list: Fact[]): Fact[] {
  return list.map((_, turn) => list[turn % 2 === 0 ? list.length - 1 - turn / 2 : (turn - 1) / 2] as Fact);
}
