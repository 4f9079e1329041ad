import { CURSOR_RULES } from "../../names.js";
import { briefkit } from "../briefkit.js";
import type { Profile } from "../profile.js";

export const profile: Profile = {
  title: "Hermes Agent",
  release: "of August 2026",
  basis: "observed",
  caveat:
    "Project files only, and no recorded layout covers it. briefkit's scanner stands in for its own, so verdicts can differ.",
  scans: true,
  atStart: briefkit.atStart,
  onTouch: [
    {
      slots: ["AGENTS.override.md", "AGENTS.md", "CLAUDE.md", ".cursorrules"],
      directories: "cwd",
      take: "first-with-content",
    },
  ],
  scoping: { [CURSOR_RULES]: "none" },
  once: "text",
  limits: [
    { max: "setting", unit: "characters", per: "file", keeps: "ends" },
    { max: "setting", unit: "characters", per: "all", keeps: "ends" },
  ],
  dropsFrontmatterOf: /hermes\.md$/i,
  needsUtf8: true,
};
