import { BriefkitError, messageOf } from "@briefkit/text";
import { CIPHERS } from "./disguises/encodings.js";
import { type Pattern, parsePattern } from "./matching/pattern.js";
import { type Condition, parseCondition } from "./matching/setting.js";
import { entriesOf, type Lists } from "./matching/syntax.js";
import { createIndex, requiredElements, type TriggerIndex, watch } from "./matching/triggers.js";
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
  | { kind: "cipher"; read(text: string): string };

export interface RuleSet {
  index: TriggerIndex<Task>;
  /** The rules that no word triggers. */
  forHiddenText: ActiveRule[];
  forInvisibleCharacters: ActiveRule[];
}

const NO_LISTS: Lists = {};

/** The built-in packs' rules go by their bare ids. */
export function fullRuleId(pack: Pick<RulePack, "name">, rule: Pick<Rule, "id">): string {
  return pack.name === "core" || pack.name === "strict" ? rule.id : `${pack.name}/${rule.id}`;
}

export function assembleRules(packs: readonly RulePack[], scope: "context" | "strict"): RuleSet {
  const set: RuleSet = { index: createIndex(), forHiddenText: [], forInvisibleCharacters: [] };
  for (const { signs, read } of CIPHERS) watch(set.index, [signs], NO_LISTS, { kind: "cipher", read });
  for (const pack of packs) {
    for (const rule of pack.rules) {
      if (rule.scope === "strict" && scope !== "strict") continue;
      const id = fullRuleId(pack, rule);
      try {
        addRule(set, { id, rule, lists: pack.lists ?? NO_LISTS, patterns: new Map() });
      } catch (cause) {
        throw new BriefkitError("invalid-pack", `rule "${id}": ${messageOf(cause)}`, { cause });
      }
    }
  }
  return set;
}

function addRule({ index, forHiddenText, forInvisibleCharacters }: RuleSet, active: ActiveRule): void {
  const { rule, lists } = active;
  const { phrases = [] } = rule;
  if (rule.detector === "invisible-characters") forInvisibleCharacters.push(active);
  else if (rule.within) forHiddenText.push(active);
  else {
    const triggers = triggerGroups(rule);
    const readsCharacters = rule.regex !== undefined || rule.detector !== undefined;
    if (readsCharacters) watch(index, triggers, lists, { kind: "characters", rule: active });
    if (triggers.length > 0 && !readsCharacters) {
      watch(index, triggers, lists, { kind: "phrases", rule: active, phrases });
      return;
    }
    for (const phrase of phrases) {
      const task: Task = { kind: "phrases", rule: active, phrases: [phrase] };
      watch(index, requiredElements(phrase), lists, task, phrase.includes(" ... "));
    }
  }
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
