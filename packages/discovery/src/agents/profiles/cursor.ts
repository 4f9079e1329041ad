import { CURSOR_RULES } from "../../names.js";
import type { Profile } from "../profile.js";

const slots = [CURSOR_RULES, "AGENTS.md", "CLAUDE.md", "CLAUDE.local.md"];

export const profile: Profile = {
  title: "Cursor",
  release: "SDK 1.5.3",
  basis: "read",
  caveat:
    "The editor may differ. Third-party support is taken to be on; user and team rules are not modelled.",
  atStart: [
    { slots, directories: "root-to-cwd", take: "all" },
    { slots: [".cursorrules"], directories: "root", take: "all" },
  ],
  onTouch: [{ slots, directories: "cwd", take: "all" }],
  scoping: { [CURSOR_RULES]: "cursor" },
  once: "text",
  limits: [{ max: 102_400, unit: "bytes", per: "file", keeps: "start", only: /\.md$/ }],
};
