import type { Fact, Ledger } from "./ledger.js";

/** Each section's facts in the order in which they get room. `demands` are rules that may not last; `deeds` are acts that do. */
export type Queues = Record<keyof Ledger["facts"] | "opening" | "demands" | "deeds", Fact[]>;

// The newest few lines say where the work stands, whatever their rank.
const ALWAYS_NEWEST = 2;
// The opening messages set the task and its terms.
const OPENING = 5;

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
  const isFirm = (rule: Fact, position: number): boolean => rule.rank > 1 || position < OPENING;
  const firm = rules.filter(isFirm);
  const demands = rules.filter((rule, position) => !isFirm(rule, position)).reverse();
  // Under the heading of rules, a passing demand would be taken for a lasting one.
  for (const demand of demands) demand.section = "said";
  const actions = newestFirst(facts.actions);
  const said = newestFirst(facts.said);
  // The first message states the goal, and the next few its terms, in whatever words.
  const opening = said.slice(-OPENING).reverse();
  for (const message of opening) message.isOpening = true;
  return {
    opening,
    rules: [...byRank(firm.slice(0, OPENING)), ...byRank(fromBothEnds(firm.slice(OPENING)))],
    demands: focusFirst(demands),
    said: focusFirst(said),
    remarks: focusFirst(byNewsThenRank(newestFirst(facts.remarks))),
    files: focusFirst(byRank(newestFirst(facts.files))),
    actions: focusFirst(byNewsThenRank(actions)),
    deeds: actions.filter(({ rank }) => rank > 1),
  };
}

/** Old rules have stood longest, and new ones may overrule them. */
function fromBothEnds(list: Fact[]): Fact[] {
  return list.map((_, turn) => list[turn % 2 === 0 ? list.length - 1 - turn / 2 : (turn - 1) / 2] as Fact);
}
