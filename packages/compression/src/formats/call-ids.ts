import { clip } from "@briefkit/text";
import { type CallPart, mapParts, type Part, type Step } from "../message.js";
import type { ConversationProblem } from "../types.js";

/** Each call whose id an earlier one has, with its message's place. Logs do this, and Anthropic refuses it. */
function repeats(steps: readonly Step[], ids = new Set<string>()): { call: CallPart; index: number }[] {
  const found: { call: CallPart; index: number }[] = [];
  for (const { parts, index } of steps.flat()) {
    for (const call of parts) {
      if (call.kind !== "call") continue;
      if (ids.has(call.id)) found.push({ call, index });
      ids.add(call.id);
    }
  }
  return found;
}

export function reusedCallIds(steps: readonly Step[]): ConversationProblem[] {
  return repeats(steps).map(({ call, index }) => {
    return {
      code: "reused-id",
      index,
      message: `uses the call id ${JSON.stringify(clip(call.id, 60))} again`,
    };
  });
}

/** Renames each repeat, and its result with it, in Anthropic's blocks. */
export function withUniqueCallIds(steps: readonly Step[]): Step[] {
  const ids = new Set<string>();
  const renamed = new Map<Part, Part>();
  let suffix = 1;
  for (const { call } of repeats(steps, ids)) {
    let { id, result } = call;
    while (ids.has(id)) id = `${call.id}_${++suffix}`;
    ids.add(id);
    renamed.set(call, { ...call, id, raw: { ...call.raw, id } });
    if (result) renamed.set(result, { ...result, id, raw: result.raw && { ...result.raw, tool_use_id: id } });
  }
  return steps.map((step) => mapParts(step, (part) => renamed.get(part) ?? part));
}
