import { BriefkitError, messageOf } from "@briefkit/text";
import { type ActiveRule, type PackTasks, type Task, tasksOf } from "./rules.js";
import { storeWatches } from "./sweep/stored-triggers.js";
import type { TriggerSet } from "./sweep/sweep.js";
import { type Watch, watchesOfPhrase, watchOfTriggers } from "./sweep/watches.js";
import type { DetectorName, RulePack } from "./types.js";

/** The rules of some packs in one scope. A pack's rules are first looked at when a text calls for one. */
export interface RuleSet {
  triggers: Record<Setting, TriggerSet>;
  /** The tasks behind the numbers that the triggers reported, in the order of the packs. */
  tasks(setting: Setting, numbers: number[]): Task[];
  /** The rules with a detector that no word triggers. */
  untriggered(detector: DetectorName): ActiveRule[];
}

type Setting = "visible" | "hidden";

/** What triggers a pack's tasks, in the form that the kernel reads. */
export interface Triggers {
  visible: string;
  hidden: string;
  /** Whether all its rules are of the strict scope. */
  isStrict: boolean;
}

/**
 * Where our own packs keep their triggers, since working them out takes longer than a whole build.
 * A copy of a pack, which may have been edited, does not carry it. The number changes with the form or the keys.
 */
export const STORED_TRIGGERS: symbol = Symbol.for("briefkit.triggers.2");

const TASKS_PER_PACK = 2 ** 20;

export function assembleRules(all: readonly RulePack[], scope: "context" | "strict"): RuleSet {
  const packs = all.filter((pack) => scope === "strict" || !knownTriggersOf(pack).isStrict);
  const applies = ({ rule }: ActiveRule): boolean => scope === "strict" || rule.scope !== "strict";
  const opened: PackTasks[] = [];
  function open(at: number): PackTasks {
    opened[at] ??= tasksOf(packs[at] as RulePack);
    return opened[at];
  }
  const triggersIn = (setting: Setting): TriggerSet =>
    packs.map((pack, at) => ({ triggers: knownTriggersOf(pack)[setting], firstTask: at * TASKS_PER_PACK }));
  return {
    triggers: { visible: triggersIn("visible"), hidden: triggersIn("hidden") },
    tasks: (setting, numbers) =>
      numbers
        .sort((a, b) => a - b)
        .map((number) => open(Math.floor(number / TASKS_PER_PACK))[setting][number % TASKS_PER_PACK] as Task)
        .filter((task) => "signs" in task || applies(task.rule)),
    untriggered: (detector) =>
      packs
        .flatMap((_, at) => open(at).untriggered)
        .filter((active) => active.rule.detector === detector && applies(active)),
  };
}

const workedOut = new WeakMap<RulePack, Triggers>();

function knownTriggersOf(pack: RulePack): Triggers {
  const triggers = Reflect.get(pack, STORED_TRIGGERS) ?? workedOut.get(pack) ?? triggersOf(pack);
  workedOut.set(pack, triggers);
  return triggers;
}

export function triggersOf(pack: RulePack): Triggers {
  const tasks: PackTasks = tasksOf(pack);
  const stored = (setting: Setting): string =>
    storeWatches(
      tasks[setting].flatMap((each, task) => watchesOf(each).map((watch) => ({ ...watch, task }))),
    );
  return {
    visible: stored("visible"),
    hidden: stored("hidden"),
    isStrict: pack.rules.every(({ scope }) => scope === "strict"),
  };
}

function watchesOf(task: Task): Watch[] {
  if ("signs" in task) return watchesOfPhrase(task.signs, {});
  const { rule, id, lists } = task.rule;
  try {
    if (task.kind === "phrases" && task.phrases !== rule.phrases)
      return watchesOfPhrase(task.phrases[0] as string, lists);
    return [watchOfTriggers(rule.triggers ?? [], lists)];
  } catch (cause) {
    throw new BriefkitError("invalid-pack", `rule "${id}": ${messageOf(cause)}`, { cause });
  }
}
