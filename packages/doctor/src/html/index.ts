import type { SessionOptions } from "@briefkit/session";

/** One self-contained page about a directory. `agent` chooses whose window it shows. */
export async function explainAsHtml(options: SessionOptions & { agent?: string } = {}): Promise<string> {
  return (await import("./page.js")).renderPage(options);
}
