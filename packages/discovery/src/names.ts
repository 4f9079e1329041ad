/** Where an instruction file sits in its directory: its own name, or a rule folder with a final `/`. */
export type Slot = string;

export const CURSOR_RULES = ".cursor/rules/";
export const CLAUDE_RULES = ".claude/rules/";
export const COPILOT_RULES = ".github/instructions/";

/** The ending that a file needs in each rule folder. */
export const RULE_FOLDERS: Readonly<Record<Slot, string>> = {
  [CURSOR_RULES]: ".mdc",
  [CLAUDE_RULES]: ".md",
  [COPILOT_RULES]: ".instructions.md",
};

export function isFolder(slot: Slot): boolean {
  return slot.endsWith("/");
}

/** The ending that a file needs in a rule folder, also in one of the user's own. */
export function endingIn(slot: Slot): string {
  return RULE_FOLDERS[slot] ?? (slot === "instructions/" ? ".instructions.md" : ".md");
}

export const HERMES_NAMES: readonly Slot[] = [".hermes.md", "HERMES.md"];
const OWN_SLOTS: readonly Slot[] = [
  ...HERMES_NAMES,
  "AGENTS.override.md",
  "AGENTS.md",
  "agents.md",
  "CLAUDE.md",
  "claude.md",
  ".cursorrules",
  CURSOR_RULES,
];

/** Other agents' files, and who reads them. */
export const FOREIGN_SLOTS: Readonly<Record<Slot, string>> = {
  ".claude/CLAUDE.md": "Claude Code",
  [CLAUDE_RULES]: "Claude Code and Copilot",
  "CLAUDE.local.md": "Claude Code",
  "GEMINI.md": "Gemini CLI and Copilot",
  ".github/copilot-instructions.md": "Copilot",
  [COPILOT_RULES]: "Copilot",
  ".windsurfrules": "Windsurf",
  ".clinerules": "Cline",
};

export const ALL_SLOTS: readonly Slot[] = [...OWN_SLOTS, ...Object.keys(FOREIGN_SLOTS)];
export const SOUL = "SOUL.md";
export const SKILL_FOLDERS: readonly string[] = [
  ".agents/skills",
  ".claude/skills",
  ".codex/skills",
  ".cursor/skills",
  ".gemini/skills",
  ".github/skills",
  ".hermes/skills",
  ".opencode/skills",
  "skills",
];

/** Other people's code and version control: nothing in them instructs this project's agent. */
export const DEPENDENCY_FOLDERS: ReadonlySet<string> = new Set([
  ".git",
  ".hg",
  ".svn",
  ".jj",
  "node_modules",
  "bower_components",
  ".pnpm-store",
  ".yarn",
  ".venv",
  "venv",
  ".tox",
  "site-packages",
  "__pycache__",
  "Pods",
  "vendor",
  "third_party",
]);

const RIGHT_NAMES: Readonly<Record<string, string>> = {
  agent: "AGENTS.md",
  agents: "AGENTS.md",
  agentoverride: "AGENTS.override.md",
  agentsoverride: "AGENTS.override.md",
  claude: "CLAUDE.md",
  hermes: ".hermes.md",
  cursorrule: ".cursorrules",
  cursorrules: ".cursorrules",
};
const TEXT_ENDINGS = /(?:\.(?:md|markdown|mdc|txt)){1,2} ?$/i;

/** The name that a file was probably meant to have, where its own is read by nothing. */
export function rightNameFor(name: string): string | undefined {
  if (name.length > 32 || ALL_SLOTS.includes(name)) return undefined;
  const stem = name.replace(TEXT_ENDINGS, "");
  const key = stem.toLowerCase().replace(/[-_. ]/g, "");
  // Without an ending, `agent` or `claude` is a program or a folder.
  const looksLikeText = stem !== name || /^(?:AGENTS|CLAUDE)$/.test(name) || key.startsWith("cursor");
  return looksLikeText && Object.hasOwn(RIGHT_NAMES, key) ? RIGHT_NAMES[key] : undefined;
}

/** Splits a relative path into the directory that the file instructs, and its slot there. */
export function placeOf(file: string): { directory: string; slot: Slot } | undefined {
  const rooted = `/${file}`;
  for (const slot of Object.keys(RULE_FOLDERS)) {
    const at = rooted.indexOf(`/${slot}`);
    if (at >= 0 && /\.mdc?$/i.test(file)) return { directory: rooted.slice(1, at), slot };
  }
  const name = rooted.slice(rooted.lastIndexOf("/") + 1);
  const slot =
    ALL_SLOTS.find((known) => known.includes("/") && rooted.endsWith(`/${known}`)) ??
    (ALL_SLOTS.includes(name) || rightNameFor(name) ? name : undefined);
  return slot === undefined ? undefined : { directory: rooted.slice(1, -slot.length - 1), slot };
}

/** Whether some agent reads a file as instructions, or its name is close to one that is read. */
export function isInstructionFile(relativePath: string): boolean {
  return (
    /(?:^|\/)(?:skill|soul|gemini)\.md$|\.mdc$/i.test(relativePath) || placeOf(relativePath) !== undefined
  );
}
