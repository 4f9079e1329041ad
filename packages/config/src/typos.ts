import type { Notice } from "@briefkit/text";
import { type ConfigFile, locator } from "./config-file.js";
import type { StrayKey } from "./section.js";

const OWN_KEYS_HINT =
  "Under briefkit there are: discovery, scanner.packs, references.allow_hosts and doctor.disable.";
// Hermes's own keys that are spelled almost like one of ours.
const NOT_TYPOS = new Set(["models", "mode", "agents", "personality"]);

/** Under `briefkit` every unknown key is a mistake. Elsewhere it is Hermes's, unless it is nearly ours. */
export async function typoNotices(strays: StrayKey[], config: ConfigFile): Promise<Notice[]> {
  const typos = strays.filter(
    ({ keys, near }) =>
      keys[0] === "briefkit" || isFalselyIndented(keys) || (near && !NOT_TYPOS.has(keys.at(-1) ?? "")),
  );
  if (typos.length === 0) return [];
  const lineOf = await locator(config);
  return typos.map(({ keys, near }) => ({
    level: "warning",
    code: "unknown-setting",
    message: `${keys.join(".")} is not a setting that briefkit knows, and is ignored`,
    path: config.path,
    line: lineOf(keys),
    fix: adviceOn(keys, near),
  }));
}

/** Text copied from a web page is indented with no-break spaces, which YAML takes as part of the key. */
function isFalselyIndented(keys: readonly string[]): boolean {
  return /^\s/.test(keys.at(-1) ?? "");
}

function adviceOn(keys: readonly string[], near: string | undefined): string {
  if (isFalselyIndented(keys)) return "Indent it with ordinary spaces.";
  return near ? `Did you mean ${[...keys.slice(0, -1), near].join(".")}?` : OWN_KEYS_HINT;
}
