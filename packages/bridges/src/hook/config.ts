import { shellQuote } from "@briefkit/text";
import { hostNamed } from "./hosts.js";

/** The settings that make a host run `briefkit hook`, with `flags` after it, and where they go. */
export function hookConfig(
  agent: string | undefined,
  flags: readonly string[] = [],
): { settings: object; settingsFile: string } {
  const { name, events, timeout, settingsFile } = hostNamed(agent);
  const command = ["briefkit", "hook", name, ...flags].map(shellQuote).join(" ");
  const hooks = Object.entries(events).map(([event, kind]) => [
    event,
    [{ ...(kind === "compress" && { matcher: "manual" }), hooks: [{ type: "command", command, timeout }] }],
  ]);
  return { settings: { hooks: Object.fromEntries(hooks) }, settingsFile };
}
