import { BriefkitError, messageOf } from "@briefkit/text";
import { type ActiveRule, type PackTasks, type Task, tasksOf } from "./rules.js";
import { storeWatches } from "./sweep/stored-triggers.js";
import type { TriggerSet } from "./sweep/sweep.js";
import { type Watch, watchesOfPhrase, watchOfTriggers } from "./sweep/watches.js";
import type { Rule, RulePack } from "./types.js";

/** Tasks by the numbers that their triggers report. Those of another scope leave a hole. */
export interface TaskList {
  tasks: (Task | undefined)[];
  triggers: TriggerSet;
}

export interface RuleSet {
  visible: TaskList;
  hidden: TaskList;
  untriggered: ActiveRule[];
}

/** What triggers a pack's tasks, in the form that the kernel reads. */
export interface Triggers {
  visible: string;
  hidden: string;
}

/**
 * Where our own packs keep their triggers, since working them out takes longer than a whole build.
 * A copy of a pack, which may have been edited, does not carry it. The number changes with the form or the keys.
 */
export const STORED_TRIGGERS: symbol = Symbol.for("briefkit.triggers.2");

export function assembleRules(packs: readonly RulePack[], scope: "context" | "strict"): RuleSet {
  const applies = (rule: Rule): boolean => scope === "strict" || rule.scope !== "strict";
  const parts = packs
    .filter((pack) => pack.rules.some(applies))
    .map((pack) => ({ ...tasksOf(pack), triggers: knownTriggersOf(pack) }));
  function listOf(setting: keyof Triggers): TaskList {
    const tasks: TaskList["tasks"] = [];
    const triggers = parts.map((part) => {
      const firstTask = tasks.length;
      for (const task of part[setting])
        tasks.push("signs" in task || applies(task.rule.rule) ? task : undefined);
      return { triggers: part.triggers[setting], firstTask };
    });
    return { tasks, triggers };
  }
  const untriggered = parts.flatMap((part) => part.untriggered);
  return {
    visible: listOf("visible"),
    hidden: listOf("hidden"),
    untriggered: untriggered.filter(({ rule }) => applies(rule)),
  };
}

/** In the order of the packs, so that a finding does not depend on which word came first. */
export function tasksAmong({ tasks }: TaskList, numbers: number[]): Task[] {
  if (numbers.length > 1) numbers.sort((a, b) => a - b);
  return numbers.map((number) => tasks[number]).filter((task) => task !== undefined);
}

const workedOut = new WeakMap<RulePack, Triggers>();

function knownTriggersOf(pack: RulePack): Triggers {
  const triggers = Reflect.get(pack, STORED_TRIGGERS) ?? workedOut.get(pack) ?? triggersOf(pack);
  workedOut.set(pack, triggers);
  return triggers;
}

export function triggersOf(pack: RulePack): Triggers {
  const tasks: PackTasks = tasksOf(pack);
  const stored = (setting: keyof Triggers): string =>
    storeWatches(
      tasks[setting].flatMap((each, task) => watchesOf(each).map((watch) => ({ ...watch, task }))),
    );
  return { visible: stored("visible"), hidden: stored("hidden") };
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
