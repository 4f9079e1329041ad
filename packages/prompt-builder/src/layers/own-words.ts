import type { Source } from "@briefkit/text";
import { admit } from "../admit.js";
import { type Layer, type LayerOptions, noticesOf, paragraphs } from "./layer.js";

/** SOUL.md and the personality: the user wrote them, so they are capped and never blocked. */
export function ownWordsLayer(
  layer: "soul" | "personality",
  source: Source | undefined,
  options: LayerOptions,
): Layer {
  const policy = { layer, maxChars: options.maxFileChars, warnOnly: true, unnamed: true };
  const admitted = admit(source ? [source] : [], { ...options, policy });
  return {
    text: paragraphs(admitted.map(({ text }) => text)),
    files: admitted.map(({ report }) => report),
    notices: noticesOf(admitted),
  };
}
