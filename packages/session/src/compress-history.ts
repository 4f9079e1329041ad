import { type Compression, compress, countConversation } from "@briefkit/compression";
import { loadSettings, resolveHome } from "@briefkit/config";
import type { CountTokens } from "@briefkit/text";
import type { SavedOptions, SessionCompression, SessionCompressOptions } from "./compress.js";
import { prepareRebuild, type SessionContext } from "./context.js";
import { forgetHints } from "./hints.js";
import { countOptions, opensWithPrompt, replyRoom, usageOf } from "./usage.js";

// After a miss, the history must grow by this share of the window before the next automatic try.
const WAIT_SHARE = 0.1;

export async function compressHistory<Message>(
  context: SessionContext,
  history: readonly Message[],
  options: SessionCompressOptions,
): Promise<SessionCompression<Message>> {
  const before = usageOf(context, history, options);
  const { contextLength, threshold } = before;
  const { prompt, adopt } = await prepareRebuild(context, options.signal);
  const input = opensWithPrompt(history, context.prompt)
    ? history.with(0, { ...history[0], content: prompt.prompt } as Message)
    : history;
  const roomForReply = 1 - replyRoom(context, contextLength, options) / contextLength;
  const estimated = before.system + before.tools + before.messages;
  const { conversation, report, notices } = await (context.options.compress ?? compress)(input, {
    ...options,
    ...countOptions(context, prompt, input, options),
    countTokens: scaled(context.around.countTokens, before.tokens / estimated),
    contextLength: context.around.contextLengthAssumed ? options.contextLength : contextLength,
    targetRatio: Math.min(context.around.settings.compression.targetRatio, roomForReply),
    systemChanged: prompt.prompt !== context.prompt.prompt,
  });

  const isCompressed = report.status === "compressed";
  const messages = [...conversation];
  if (isCompressed) {
    adopt();
    const headers = new Set(report.hints.map((path) => `[Subdirectory context discovered: ${path}]`));
    forgetHints(context, (header) => headers.has(header));
  } else if (input !== history) messages[0] = history[0] as Message;

  const { total } = countConversation(messages, countOptions(context, context.prompt, messages, options));
  const wouldRepeat = !report.withinTarget || report.tokensAfter >= threshold;
  context.compression = {
    counted: isCompressed ? undefined : context.compression?.counted,
    waitUntil: wouldRepeat ? total + Math.ceil(contextLength * WAIT_SHARE) : undefined,
  };
  return { messages, systemPrompt: context.prompt.prompt, report, notices };
}

/** Where the provider counts more than we do, the target is met by its count. */
function scaled(count: CountTokens, factor: number): CountTokens {
  return factor > 1 && Number.isFinite(factor) ? (text) => Math.ceil(count(text) * factor) : count;
}

export async function compressBySettings<Shape>(
  conversation: Shape,
  options: SavedOptions,
): Promise<Compression<Shape>> {
  const { home, profile, env, signal } = options;
  const { settings, notices } = await loadSettings(await resolveHome({ home, profile, env, signal }), {
    env,
    signal,
  });
  const result = await compress(conversation, {
    ...options,
    contextLength: options.contextLength ?? settings.contextLength,
    targetRatio: settings.compression.targetRatio,
  });
  return { ...result, notices: [...notices, ...result.notices] };
}
