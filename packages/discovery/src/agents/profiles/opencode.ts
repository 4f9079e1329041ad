import type { Profile } from "../profile.js";

const after = (...slots: string[]): { slots: string[]; evenEmpty: true } => ({ slots, evenEmpty: true });

export const profile: Profile = {
  title: "OpenCode",
  release: "1.19.5",
  basis: "observed",
  caveat: "URLs in its `instructions` setting are not fetched.",
  atStart: [
    { slots: ["AGENTS.md"], directories: { path: "~/.config/opencode" }, take: "all" },
    { slots: ["CLAUDE.md"], directories: { path: "~/.claude" }, take: "all", yieldsTo: after("AGENTS.md") },
    { slots: ["AGENTS.md"], directories: "cwd-to-root", take: "all" },
    { slots: ["CLAUDE.md"], directories: "cwd-to-root", take: "all", yieldsTo: after("AGENTS.md") },
    {
      slots: ["CONTEXT.md"],
      directories: "cwd-to-root",
      take: "all",
      yieldsTo: after("AGENTS.md", "CLAUDE.md"),
    },
  ],
  onTouch: [{ slots: ["AGENTS.md", "CLAUDE.md", "CONTEXT.md"], directories: "cwd", take: "first" }],
  once: "path",
};
