export { type AdmitOptions, type Admitted, admit, type Policy } from "./admit.js";
export { buildPrompt } from "./build-prompt.js";
export { type CachedBlock, withCacheMarks } from "./cache-marks.js";
export type {
  FileReport,
  LayerName,
  LayerReport,
  LoaderReport,
  Prompt,
  PromptInput,
  PromptOptions,
  PromptReport,
  ToolSchema,
} from "./types.js";
export { type Variation, varyPrompt } from "./vary-prompt.js";
