import { CLAUDE_RULES, COPILOT_RULES } from "../../names.js";
import type { Profile } from "../profile.js";

const home = { path: "~/.copilot", movedBy: "COPILOT_HOME" };
const OWN = ".github/copilot-instructions.md";
const inner = [OWN, "AGENTS.md", "CLAUDE.md", ".claude/CLAUDE.md", "GEMINI.md"];
const alwaysOn = ["**", "**/*", "*"];

export const profile: Profile = {
  title: "Copilot",
  release: "CLI 1.0.102",
  basis: "observed",
  caveat:
    "Copilot in VS Code and in code review has other rules. Not modelled: COPILOT_CUSTOM_INSTRUCTIONS_DIRS.",
  atStart: [
    { slots: ["copilot-instructions.md"], directories: home, take: "all" },
    { slots: [OWN], directories: "root-and-cwd", take: "all" },
    { slots: ["AGENTS.md", "CLAUDE.md", "GEMINI.md"], directories: "root-and-cwd", take: "all" },
    { slots: inner, directories: "between", take: "all" },
    { slots: ["instructions/"], directories: home, take: "all" },
    { slots: [COPILOT_RULES, CLAUDE_RULES], directories: "root-and-cwd", take: "all" },
  ],
  onTouch: [{ slots: inner, directories: "cwd", take: "all" }],
  anyCase: true,
  imports: {
    hops: 8,
    within: "root",
    ignoredIn: "code",
    mayFollow: "(",
    mayEndWith: /[.,;:!?)]{1,9}$/,
    ignores: /^[^./]*$/,
    notIn: ["GEMINI.md", COPILOT_RULES, CLAUDE_RULES, "instructions/"],
    repeats: true,
  },
  scoping: {
    [COPILOT_RULES]: { key: "applyTo", alwaysOn },
    "instructions/": { key: "applyTo", alwaysOn },
    [CLAUDE_RULES]: { key: "paths", alwaysOn },
  },
  once: "text",
};
