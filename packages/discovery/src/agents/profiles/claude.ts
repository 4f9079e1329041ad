import { CLAUDE_RULES } from "../../names.js";
import type { Profile } from "../profile.js";

const slots = ["CLAUDE.md", ".claude/CLAUDE.md", CLAUDE_RULES, "CLAUDE.local.md"];
const yieldsTo = { slots: ["CLAUDE.md", ".claude/CLAUDE.md", "CLAUDE.local.md"] };

export const profile: Profile = {
  title: "Claude Code",
  release: "2.1.358",
  basis: "observed",
  caveat:
    "Observed headless, where nobody can approve an import. The managed file is from its documentation.",
  atStart: [
    { slots: ["CLAUDE.md"], directories: { path: "/etc/claude-code" }, take: "all" },
    {
      slots: ["CLAUDE.md", "rules/"],
      directories: { path: "~/.claude", movedBy: "CLAUDE_CONFIG_DIR" },
      take: "all",
    },
    { slots, directories: "top-to-cwd", take: "all" },
    { slots: ["AGENTS.md"], directories: "top-to-cwd", take: "all", yieldsTo },
  ],
  onTouch: [
    { slots, directories: "cwd", take: "all" },
    { slots: ["AGENTS.md"], directories: "cwd", take: "all", yieldsTo },
  ],
  imports: { hops: 4, within: "cwd", ignoredIn: "code", mayEndWith: /#.*|\.$/ },
  scoping: { [CLAUDE_RULES]: { key: "paths" }, "rules/": { key: "paths" } },
  once: "file",
  maxFileBytes: 4_194_304,
  dropsFrontmatterOf: /./,
  dropsComments: true,
};
