import type { MessageFormat, Summarize } from "@briefkit/compression";
import { loadModelSettings, resolveHome } from "@briefkit/config";
import { compressSaved } from "@briefkit/session/internal";
import { BriefkitError, codeOf, messageOf, type Notice } from "@briefkit/text";
import { type Command, type Invocation, usageError } from "../command.js";
import { readConversationFile } from "../conversation-file.js";
import { painter, print, printNotices } from "../output.js";
import { renderPreview, resultNotice, showProgress } from "../render/compress.js";

const FORMATS: readonly MessageFormat[] = ["openai", "anthropic", "ai-sdk"];

export const command: Command = {
  usage: ["compress FILE [flags]"],
  maxArgs: 1,
  flags: {
    offline: { help: "Use no model, even if one is configured" },
    focus: { value: "TOPIC", help: "Give this topic room first" },
    preview: { help: "Show what would be kept, masked and summarised; calls no model" },
    format: { value: "NAME", choices: FORMATS, help: "The messages' format, which is otherwise detected" },
    timeout: { value: "SECONDS", help: "How long to wait for each reply of the model (default 180)" },
  },
  examples: [
    "compress chat.json --context-length 32000 > shorter.json",
    "compress chat.json --preview",
    'compress - --offline --focus "the database migration" < chat.json',
  ],
  async run(invocation) {
    const [file] = invocation.args;
    if (file === undefined)
      throw usageError("compress needs a file", "Name a conversation in JSON, or - for standard input.");
    const timeoutMs = readTimeout(invocation);
    const path = file === "-" ? "standard input" : file;
    const input = await readConversationFile(invocation, file, path);
    const isPreview = invocation.has("preview");
    const chosen = isPreview || invocation.has("offline") ? {} : await chooseSummarizer(invocation);
    const progress = showProgress(chosen.name ?? "");
    const result = await compressSaved(input.value, {
      ...invocation.sessionOptions,
      format: FORMATS.find((format) => format === invocation.value("format")),
      focus: invocation.value("focus"),
      summarize: chosen.summarize,
      timeoutMs,
      onProgress: progress.update,
    })
      .catch((error: unknown) => {
        throw codeOf(error) === "not-a-conversation"
          ? new BriefkitError("not-a-conversation", messageOf(error), { path })
          : error;
      })
      .finally(progress.stop);

    const { conversation, report } = result;
    const notices = [...(chosen.notices ?? []), ...result.notices.map(withAdvice)];
    if (invocation.json) input.print({ conversation, report, notices });
    else if (isPreview) print(renderPreview(report, painter("stdout")));
    else if (input.isLines && Array.isArray(conversation))
      for (const message of conversation) input.print(message, 0);
    else input.print(conversation);
    printNotices(report.status === "compressed" && !isPreview ? [...notices, resultNotice(report)] : notices);
    return report.status === "failed" ? 1 : 0;
  },
};

function readTimeout(invocation: Invocation): number | undefined {
  const given = invocation.value("timeout");
  if (given === undefined) return undefined;
  if (!(Number(given) > 0)) throw usageError(`--timeout takes a number of seconds, not "${given}"`);
  return Number(given) * 1000;
}

async function chooseSummarizer({
  sessionOptions,
}: Invocation): Promise<{ name?: string; summarize?: Summarize; notices?: Notice[] }> {
  const { model, compression } = await loadModelSettings(await resolveHome(sessionOptions));
  if (!compression) return {};
  if (!compression.baseUrl) {
    const message = `the model ${compression.id} has no base_url, so no model is used`;
    const fix = "Set model.base_url in config.yaml, or pass --offline.";
    return { notices: [{ level: "warning", code: "no-base-url", message, fix }] };
  }
  const isMainModel = compression.id === model?.id && compression.baseUrl === model.baseUrl;
  const contextLength = (isMainModel ? sessionOptions.contextLength : undefined) ?? compression.contextLength;
  // The SDK loads only if masking was not enough.
  const summarize: Summarize = async (request) => {
    const { createModel, createSummarizer } = await import("@briefkit/models");
    // Left on, the SDK logs its warnings to standard output.
    Object.assign(globalThis, { AI_SDK_LOG_WARNINGS: false });
    return createSummarizer(await createModel(compression), { ...compression, contextLength })(request);
  };
  return { name: compression.id, summarize };
}

const ADVICE = new Map([
  ["summary-failed", "Try again, or pass --offline to compress without a model."],
  ["window-assumed", "Set model.context_length in config.yaml, or pass --context-length."],
  ["within-target", "For a smaller result, pass a smaller --context-length."],
]);

function withAdvice(notice: Notice): Notice {
  return { ...notice, fix: ADVICE.get(notice.code) ?? notice.fix };
}
