import { CLAUDE_RULES, COPILOT_RULES } from "../../names.js";
import type { Profile } from "../profile.js";

const slots = [
  ".github/copilot-instructions.md",
  "AGENTS.md",
  "agents.md",
  "CLAUDE.md",
  "claude.md",
  "GEMINI.md",
  "gemini.md",
];
const inner = [...slots, ".claude/CLAUDE.md"];

export const profile: Profile = {
  title: "Copilot",
  release: "CLI 1.0.102",
  basis: "observed",
  caveat: "Copilot in VS Code and in code review has other rules.",
  atStart: [
    {
      slots: ["copilot-instructions.md"],
      directories: { path: "~/.copilot", movedBy: "COPILOT_HOME" },
      take: "all",
    },
    { slots, directories: "root-and-cwd", take: "all" },
    { slots: inner, directories: "between", take: "all" },
    { slots: [COPILOT_RULES, CLAUDE_RULES], directories: "root-and-cwd", take: "all" },
  ],
  onTouch: [{ slots: inner, directories: "cwd", take: "all" }],
  imports: { hops: 8, within: "root", ignoredIn: "code", notIn: /(?:GEMINI|\.instructions)\.md$/i },
  scoping: { [COPILOT_RULES]: { key: "applyTo" }, [CLAUDE_RULES]: { key: "paths" } },
  once: "text",
};
