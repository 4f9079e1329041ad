import { BriefkitError, messageOf } from "@briefkit/text";
import { CIPHERS } from "./disguises/encodings.js";
import { joinWords } from "./matching/keys.js";
import { type Pattern, parsePattern } from "./matching/pattern.js";
import { type Condition, parseCondition } from "./matching/setting.js";
import { entriesOf, isRequired, type Lists, splitOutside } from "./matching/syntax.js";
import { createIndex, type TriggerIndex, type Triggers, watch } from "./matching/triggers.js";
import { corePack } from "./packs/core.js";
import { CORE_TRIGGERS } from "./packs/core-triggers.generated.js";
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
  index: TriggerIndex;
  tasks: Task[];
  /** The rules that no word triggers. */
  forHiddenText: ActiveRule[];
  forInvisibleCharacters: ActiveRule[];
  /** Rules for scripts other than Latin, which join when a text first has a letter of one. */
  dormant: ActiveRule[];
}

const OTHER_SCRIPT = /[\u0370-\u1fff\u3040-\ud7ff]/;
const NO_LISTS: Lists = {};

/** The built-in packs' rules go by their bare ids. */
export function fullRuleId(pack: Pick<RulePack, "name">, rule: Pick<Rule, "id">): string {
  return pack.name === "core" || pack.name === "strict" ? rule.id : `${pack.name}/${rule.id}`;
}

export function assembleRules(packs: readonly RulePack[], scope: "context" | "strict"): RuleSet {
  const hasCore = packs[0] === corePack;
  const set = hasCore ? withCorePack(JSON.parse(CORE_TRIGGERS)) : emptySet(createIndex());
  for (const pack of packs.slice(hasCore ? 1 : 0)) {
    for (const rule of pack.rules) {
      if (rule.scope === "strict" && scope !== "strict") continue;
      const active = activate(pack, rule);
      if (needsOtherScript(rule)) set.dormant.push(active);
      else addRule(set, active, true);
    }
  }
  return set;
}

/** Call it before a text is read. */
export function wakeRules(set: RuleSet, text: string): void {
  if (set.dormant.length === 0 || !OTHER_SCRIPT.test(text)) return;
  for (const active of set.dormant.splice(0)) addRule(set, active, true);
}

/** What `CORE_TRIGGERS` must hold. */
export function indexCorePack(): Triggers {
  const { groupsOfWord, watches, stems } = withCorePack().index;
  if (stems.size > 0)
    throw new Error("stems are not stored, so the core pack can have none among its triggers");
  return { words: [...groupsOfWord], watches };
}

function withCorePack(stored?: Triggers): RuleSet {
  const set = emptySet(createIndex(stored));
  for (const { signs, read } of CIPHERS) {
    const task = set.tasks.push({ kind: "cipher", read }) - 1;
    if (!stored) watch(set.index, task, NO_LISTS, [signs]);
  }
  for (const rule of corePack.rules) addRule(set, activate(corePack, rule), !stored);
  return set;
}

function emptySet(index: TriggerIndex): RuleSet {
  return { index, tasks: [], forHiddenText: [], forInvisibleCharacters: [], dormant: [] };
}

function activate(pack: RulePack, rule: Rule): ActiveRule {
  return { id: fullRuleId(pack, rule), rule, lists: pack.lists ?? NO_LISTS, patterns: new Map() };
}

function needsOtherScript({ triggers, regex, detector }: Rule): boolean {
  const first = triggers?.[0];
  return first !== undefined && !regex && !detector && !/[\d@-z{]/.test(first) && OTHER_SCRIPT.test(first);
}

function addRule(set: RuleSet, active: ActiveRule, needsIndexing: boolean): void {
  const { rule, lists, id } = active;
  const { phrases = [] } = rule;
  const addTask = (task: Task, phrase?: string): void => {
    const number = set.tasks.push(task) - 1;
    if (!needsIndexing) return;
    try {
      const [elements, before] = phrase === undefined ? [triggerGroups(rule)] : partsOf(phrase);
      watch(set.index, number, lists, elements, before);
    } catch (cause) {
      throw new BriefkitError("invalid-pack", `rule "${id}": ${messageOf(cause)}`, { cause });
    }
  };
  const readsCharacters = rule.regex !== undefined || rule.detector !== undefined;
  if (rule.detector === "invisible-characters") set.forInvisibleCharacters.push(active);
  else if (rule.within) set.forHiddenText.push(active);
  else if (rule.triggers && !readsCharacters) addTask({ kind: "phrases", rule: active, phrases });
  else {
    if (readsCharacters) addTask({ kind: "characters", rule: active });
    for (const phrase of phrases) addTask({ kind: "phrases", rule: active, phrases: [phrase] }, phrase);
  }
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
