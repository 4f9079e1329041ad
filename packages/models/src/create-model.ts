import { BriefkitError } from "@briefkit/text";
import type { LanguageModel } from "ai";
import { lenientFetch } from "./lenient-fetch.js";
import { returningSignatures } from "./thought-signatures.js";

export interface ModelOptions {
  id: string;
  /** `anthropic`, or anything else for an OpenAI-compatible server. */
  provider?: string;
  baseUrl?: string;
  apiKey?: string;
}

const NAME = "openaiCompatible";
const ANTHROPIC_URL = "https://api.anthropic.com/v1";

/** Makes an AI SDK model. Only what is passed counts: neither key nor address comes from the environment. */
export async function createModel({
  id,
  provider,
  baseUrl,
  apiKey,
}: ModelOptions): Promise<Exclude<LanguageModel, string>> {
  if (provider === "anthropic") {
    if (!apiKey && !baseUrl) {
      const fix = "Set ANTHROPIC_API_KEY in the environment or in the home's .env.";
      throw new BriefkitError("no-api-key", `the model ${id} needs an API key`, { fix });
    }
    const root = checkedUrl(baseUrl ?? ANTHROPIC_URL);
    const { createAnthropic } = await import("@ai-sdk/anthropic");
    // Anthropic's own clients take the address without its version, and the AI SDK takes it with.
    return createAnthropic({ baseURL: /\/v\d+$/.test(root) ? root : `${root}/v1`, apiKey: apiKey ?? "" })(id);
  }
  if (!baseUrl) {
    const fix =
      "Set model.base_url in config.yaml, such as http://localhost:11434/v1, or model.provider to anthropic.";
    throw new BriefkitError("no-base-url", `the model ${id} has no server address`, { fix });
  }
  const baseURL = checkedUrl(baseUrl);
  const { createOpenAICompatible } = await import("@ai-sdk/openai-compatible");
  const { wrapLanguageModel } = await import("ai");
  const options = { name: NAME, baseURL, apiKey, includeUsage: true, fetch: lenientFetch() };
  const model = createOpenAICompatible(options)(id);
  return wrapLanguageModel({ model, middleware: returningSignatures(NAME) });
}

function checkedUrl(url: string): string {
  // The address is not repeated, since it may hold a key.
  if (!/^https?:\/\//i.test(url) || !URL.canParse(url)) {
    throw new BriefkitError("invalid-base-url", "the model's base_url is not an http or https address");
  }
  return url.replace(/\/$/, "");
}
