import { FIXED_SIZE, INDEX_HEAD } from "../kernel/layout.js";
import { createEngine, type Engine, MARGIN } from "./engine.js";
import { type Leads, openLeads } from "./leads.js";

/** The stored triggers of several packs. `firstTask` is the number that a pack's task 0 has among all tasks. */
export type TriggerSet = readonly { triggers: string; firstTask: number }[];

/** No character of stored triggers takes more memory than this once it is linked. */
const BYTES_PER_STORED = 24;
/** A memory never shrinks, so one that has grown past this is left to the garbage collector. */
const LARGEST_KEPT = 8 * 2 ** 20;
/** Words are numbered in 32 bits. */
const MOST_WORDS = 2 ** 29;

interface Workspace extends Engine {
  indexes: WeakMap<TriggerSet, number>;
  /** The first address after the indexes. */
  free: number;
  words: number;
  isLarge?: boolean;
}

/** Makes the one pass over a text: it finds the sentences with trigger words, and what may be a disguise. */
export function createSweep(newEngine: () => Engine): (text: string, triggers: TriggerSet) => Leads {
  let kept: Workspace | undefined;
  let large: WeakRef<Workspace> | undefined;
  return (text, triggers) => {
    const workspace = kept ?? large?.deref() ?? openWorkspace(newEngine());
    kept = large = undefined;
    const { kernel } = workspace;
    const index = workspace.indexes.get(triggers) ?? linkIndex(workspace, triggers);
    const roles = workspace.free + MARGIN;
    const textAddress = roundedUp(roles + text.length + MARGIN);
    const held = workspace.hold(text, textAddress);
    const leads = openLeads();
    workspace.words = kernel.sweep(held, text.length, roles, index, workspace.words);
    // Folding finds some, and the walk the others.
    if (leads.marks.length > 1) leads.marks.sort((a, b) => a - b);
    workspace.isLarge ||= textAddress + 2 * text.length > LARGEST_KEPT;
    if (workspace.free > LARGEST_KEPT || workspace.words > MOST_WORDS) return leads;
    if (workspace.isLarge) large = new WeakRef(workspace);
    else kept = workspace;
    return leads;
  };
}

export const sweep: ReturnType<typeof createSweep> = createSweep(createEngine);

function openWorkspace(engine: Engine): Workspace {
  engine.hold("", FIXED_SIZE);
  engine.kernel.setUp();
  return { ...engine, indexes: new WeakMap(), free: FIXED_SIZE, words: 0 };
}

function linkIndex(workspace: Workspace, packs: TriggerSet): number {
  const { kernel, hold, free: index } = workspace;
  hold("", index + INDEX_HEAD);
  let free = kernel.openIndex(index);
  for (const { triggers, firstTask } of packs) {
    free = kernel.link(hold(triggers, free + BYTES_PER_STORED * triggers.length), index, free, firstTask);
  }
  workspace.indexes.set(packs, index);
  workspace.free = roundedUp(free);
  return index;
}

function roundedUp(address: number): number {
  return Math.ceil(address / 16) * 16;
}
