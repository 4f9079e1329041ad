import { ALL_SLOTS, CURSOR_RULES, HERMES_NAMES } from "../names.js";
import type { Group, LoadingRules } from "./rules.js";

const cursor: Group = {
  slots: [".cursorrules", CURSOR_RULES],
  directories: "cwd",
  take: "all",
  fallback: true,
};

export const briefkit: LoadingRules = {
  atStart: [
    { slots: HERMES_NAMES, directories: "nearest", take: "first-with-content" },
    {
      slots: ["AGENTS.override.md", "AGENTS.md", "agents.md"],
      directories: "root-to-cwd",
      take: "first-with-content",
      fallback: true,
    },
    { slots: ["CLAUDE.md", "claude.md"], directories: "cwd", take: "first-with-content", fallback: true },
    cursor,
  ],
  // No lower-case names here: a nested agents.md is usually documentation.
  onTouch: [
    {
      slots: ["AGENTS.override.md", "AGENTS.md", "CLAUDE.md"],
      directories: "cwd",
      take: "first-with-content",
    },
    cursor,
  ],
  importHops: 5,
};

export const merged: LoadingRules = {
  atStart: [{ slots: ALL_SLOTS, directories: "root-to-cwd", take: "all" }],
  onTouch: [
    {
      slots: /* @__PURE__ */ ALL_SLOTS.filter((slot) => slot !== "agents.md" && slot !== "claude.md"),
      directories: "cwd",
      take: "all",
    },
  ],
  importHops: 5,
};
