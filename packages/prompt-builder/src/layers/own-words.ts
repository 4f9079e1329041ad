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
    // A path in parentheses names a setting or a default, which is worth a row only when it is cut.
    files: admitted
      .map(({ report }) => report)
      .filter(({ path, status }) => path[0] !== "(" || status !== "loaded"),
    notices: noticesOf(admitted),
  };
}
