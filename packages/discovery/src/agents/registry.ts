import { BriefkitError } from "@briefkit/text";
import type { Profile } from "./profile.js";

// Each loads when it is asked for, so that a build pays for none and a hook for one.
const PROFILES: Readonly<Record<string, () => Promise<{ profile: Profile }>>> = {
  hermes: () => import("./profiles/hermes.js"),
  codex: () => import("./profiles/codex.js"),
  claude: () => import("./profiles/claude.js"),
  gemini: () => import("./profiles/gemini.js"),
  cursor: () => import("./profiles/cursor.js"),
  copilot: () => import("./profiles/copilot.js"),
  opencode: () => import("./profiles/opencode.js"),
  pi: () => import("./profiles/pi.js"),
};

/** The other agents whose loading rules are known. */
export const AGENT_NAMES: readonly string[] = /* @__PURE__ */ Object.keys(PROFILES);

export async function profileOf(name: string): Promise<Profile> {
  const load = Object.hasOwn(PROFILES, name) ? PROFILES[name] : undefined;
  if (load) return (await load()).profile;
  const fix = `Choose one of ${AGENT_NAMES.join(", ")}.`;
  throw new BriefkitError("unknown-agent", `no agent is named ${name}`, { fix });
}
