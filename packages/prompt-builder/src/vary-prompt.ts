import { type CountTokens, estimateTokens, toWellFormed } from "@briefkit/text";
import { joinBlocks, measure } from "./build-prompt.js";
import type { LayerName, Prompt } from "./types.js";

export interface Variation {
  /** Takes the place of SOUL.md, the personality and memory. */
  ephemeral?: string;
  /** Keeps only these layers. */
  layers?: readonly LayerName[];
}

const IDENTITY_LAYERS: readonly LayerName[] = ["soul", "personality", "memory"];

/** A prompt for one call, made from a built one. Nothing is read or scanned again. */
export function varyPrompt(
  built: Prompt,
  { ephemeral, layers }: Variation,
  countTokens: CountTokens = estimateTokens,
): Prompt {
  const text = toWellFormed(ephemeral?.trim() ?? "");
  const keeps = (name: LayerName): boolean =>
    (layers?.includes(name) ?? true) && !(text !== "" && IDENTITY_LAYERS.includes(name));
  const added = text && keeps("ephemeral") ? [{ name: "ephemeral" as const, text }] : [];
  const blocks = [...added, ...built.blocks.filter(({ name }) => keeps(name))];
  const files = built.files.filter(({ layer }) => keeps(layer));
  const gone = new Set(built.files.filter(({ layer }) => !keeps(layer)).map(({ path }) => path));
  return {
    prompt: joinBlocks(blocks),
    blocks,
    layers: [
      ...added.map((block) => measure(block, countTokens)),
      ...built.layers.filter(({ name }) => keeps(name)),
    ],
    files,
    notices: built.notices.filter(({ path }) => path === undefined || !gone.has(path)),
  };
}
