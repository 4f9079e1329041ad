import { BriefkitError, messageOf } from "@briefkit/text";
import { CIPHERS } from "./disguises/encodings.js";
import { joinWords } from "./matching/keys.js";
import { type Pattern, parsePattern } from "./matching/pattern.js";
import { type Condition, parseCondition } from "./matching/setting.js";
import { entriesOf, isRequired, type Lists, splitOutside } from "./matching/syntax.js";
import { indexTriggers, type TriggerIndex } from "./matching/trigger-index.js";
import { collectTriggers, type Triggers } from "./matching/triggers.js";
import type { Rule, RulePack } from "./types.js";

/** A rule in use. Its patterns are compiled when a text first calls for them. */
export interface ActiveRule {
  id: string;
  rule: Rule;
  lists: Lists;
  patterns: Map<string, Pattern>;
  regexes?: RegExp[];
  conditions?: { unless: Condition[]; warnIf: Condition[] };
}

/** What to do with a sentence that has the right trigger words. */
export type Task =
  | { kind: "phrases"; rule: ActiveRule; phrases: readonly string[] }
  | { kind: "characters"; rule: ActiveRule }
  | { kind: "cipher"; signs: string; read(text: string): string };

export interface RuleSet {
  index: TriggerIndex;
  tasks: Task[];
  /** The rules that no word triggers. */
  forHiddenText: ActiveRule[];
  forInvisibleCharacters: ActiveRule[];
}

/**
 * Where our own packs keep their triggers as JSON, since working them out takes longer than a whole build.
 * A copy of a pack, which may have been edited, does not carry it. The number changes with the form or the hash.
 */
export const STORED_TRIGGERS: symbol = Symbol.for("briefkit.triggers.1");
const NO_LISTS: Lists = {};

/** The built-in packs' rules go by their bare ids. */
export function fullRuleId(pack: Pick<RulePack, "name">, rule: Pick<Rule, "id">): string {
  return pack.name === "core" || pack.name === "strict" ? rule.id : `${pack.name}/${rule.id}`;
}

export function assembleRules(packs: readonly RulePack[]): RuleSet {
  const tasks: Task[] = [];
  const untriggered: ActiveRule[] = [];
  const indexed = packs.map((pack) => {
    const own = tasksOf(pack, untriggered);
    const stored: unknown = Reflect.get(pack, STORED_TRIGGERS);
    const triggers: Triggers = typeof stored === "string" ? JSON.parse(stored) : triggersOf(pack);
    return { triggers, firstTask: tasks.push(...own) - own.length };
  });
  const isInvisible = ({ rule }: ActiveRule): boolean => rule.detector === "invisible-characters";
  return {
    index: indexTriggers(indexed),
    tasks,
    forHiddenText: untriggered.filter((active) => !isInvisible(active)),
    forInvisibleCharacters: untriggered.filter(isInvisible),
  };
}

/** The same rules, less those that only the strict scope has. Their words stay in the shared index. */
export function withoutStrictRules(set: RuleSet): RuleSet {
  const applies = ({ rule }: ActiveRule): boolean => rule.scope !== "strict";
  const isStrict = (task: Task | undefined): boolean =>
    task !== undefined && task.kind !== "cipher" && !applies(task.rule);
  const watches = set.index.watches.map((list) => list?.filter(({ task }) => !isStrict(set.tasks[task])));
  const isWatched = set.index.isWatched.map((_, group) => (watches[group]?.length ? 1 : 0));
  return {
    ...set,
    index: { ...set.index, watches, isWatched },
    forHiddenText: set.forHiddenText.filter(applies),
    forInvisibleCharacters: set.forInvisibleCharacters.filter(applies),
  };
}

export function triggersOf(pack: RulePack): Triggers {
  const { triggers, watch } = collectTriggers(pack.lists ?? NO_LISTS);
  for (const [number, task] of tasksOf(pack).entries()) {
    if (task.kind === "cipher") {
      watch(number, [task.signs]);
      continue;
    }
    const { rule, id } = task.rule;
    try {
      const isByTriggers = task.kind === "characters" || task.phrases === rule.phrases;
      if (isByTriggers) watch(number, triggerGroups(rule));
      else watch(number, ...partsOf(task.phrases[0] as string));
    } catch (cause) {
      throw new BriefkitError("invalid-pack", `rule "${id}": ${messageOf(cause)}`, { cause });
    }
  }
  return triggers();
}

function tasksOf(pack: RulePack, untriggered: ActiveRule[] = []): Task[] {
  const tasks: Task[] = pack.name === "core" ? CIPHERS.map((cipher) => ({ kind: "cipher", ...cipher })) : [];
  for (const rule of pack.rules) {
    const active = { id: fullRuleId(pack, rule), rule, lists: pack.lists ?? NO_LISTS, patterns: new Map() };
    const readsCharacters = rule.regex !== undefined || rule.detector !== undefined;
    if (rule.detector === "invisible-characters" || rule.within) untriggered.push(active);
    else if (rule.triggers && rule.phrases && !readsCharacters) {
      tasks.push({ kind: "phrases", rule: active, phrases: rule.phrases });
    } else {
      if (readsCharacters) tasks.push({ kind: "characters", rule: active });
      for (const phrase of rule.phrases ?? [])
        tasks.push({ kind: "phrases", rule: active, phrases: [phrase] });
    }
  }
  return tasks;
}

/** The required elements of a phrase after its last `...`, and those before. */
export function partsOf(phrase: string): [string[], string[]] {
  const elements = joinWords(splitOutside(phrase, " "));
  const cut = Math.max(0, elements.lastIndexOf("..."));
  return [elements.slice(cut).filter(isRequired), elements.slice(0, cut).filter(isRequired)];
}

/** A rule's `triggers`, each as a pattern element. */
export function triggerGroups({ triggers = [] }: Rule): string[] {
  return triggers.map((group) => `(${entriesOf(group).join("|")})`);
}

export function patternOf({ patterns, lists }: ActiveRule, phrase: string): Pattern {
  const pattern = patterns.get(phrase) ?? parsePattern(phrase, lists);
  patterns.set(phrase, pattern);
  return pattern;
}

export function regexesOf(active: ActiveRule): RegExp[] {
  const { regex = [], caseSensitive } = active.rule;
  active.regexes ??= regex.map((source) => new RegExp(source, caseSensitive ? "g" : "gi"));
  return active.regexes;
}

export function conditionsOf(active: ActiveRule): NonNullable<ActiveRule["conditions"]> {
  const parse = (sources: readonly string[] = []): Condition[] =>
    sources.map((source) => parseCondition(source, active.lists));
  active.conditions ??= { unless: parse(active.rule.unless), warnIf: parse(active.rule.warnIf) };
  return active.conditions;
}
