import type { Compression, CompressOptions } from "./types.js";

/**
 * Shrinks a list of messages, or a request body, to a share of the window. The input is never changed.
 * It rejects only for input that is no conversation, a wrong option, or an aborted signal.
 */
export async function compress<Shape>(
  input: Shape,
  options: CompressOptions = {},
): Promise<Compression<Shape>> {
  // Loaded on first use, so that a program which only counts starts without it.
  return (await import("./run-compression.js")).runCompression(input, options);
}
