import type { SessionOptions } from "@briefkit/session";
import type { Notice } from "@briefkit/text";

export interface McpOptions extends SessionOptions {
  /** What the server tells clients that it is. */
  version: string;
  /** Gets what cannot go to the client, such as a line that is not JSON. */
  onNotice(notice: Notice): void;
}

/** Serves one session over standard input and output, until the client hangs up. */
export async function serveMcp(options: McpOptions): Promise<void> {
  return (await import("./server.js")).serve(options);
}
