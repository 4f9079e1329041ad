import type { Compression, CompressionReport, CompressOptions, compress } from "@briefkit/compression";
import type { Notice } from "@briefkit/text";
import type { SessionContext } from "./context.js";
import type { SessionOptions } from "./options.js";
import { type RequestOptions, type Usage, type UsageOptions, usageOf } from "./usage.js";

export interface CompressionOptions {
  compress?: typeof compress;
}

type PassedOn = Pick<
  CompressOptions,
  "focus" | "summarize" | "redact" | "isPinned" | "timeoutMs" | "signal" | "onProgress"
>;

export interface SessionCompressOptions extends RequestOptions, PassedOn {}

export interface SessionCompression<Message> {
  messages: Message[];
  /** Rebuilt if the history was compressed, so that it has what memory has gained. */
  systemPrompt: string;
  report: CompressionReport;
  notices: Notice[];
}

export interface Compressing {
  /** The size of the next request, and whether compression is due. */
  usage(history: readonly unknown[], options?: UsageOptions): Usage;
  /** Compresses to the target now, due or not. A failed summary changes nothing. */
  compress<Message>(
    history: readonly Message[],
    options?: SessionCompressOptions,
  ): Promise<SessionCompression<Message>>;
}

export function compressing(context: SessionContext): Compressing {
  return {
    usage: (history, options = {}) => usageOf(context, history, options),
    compress: async (history, options = {}) =>
      (await import("./compress-history.js")).compressHistory(context, history, options),
  };
}

export interface SavedOptions
  extends PassedOn,
    Pick<SessionOptions, "home" | "profile" | "env" | "contextLength"> {
  format?: CompressOptions["format"];
}

/** Compresses a conversation that has its own system prompt, by the settings of a home. */
export async function compressSaved<Shape>(
  conversation: Shape,
  options: SavedOptions = {},
): Promise<Compression<Shape>> {
  return (await import("./compress-history.js")).compressBySettings(conversation, options);
}
