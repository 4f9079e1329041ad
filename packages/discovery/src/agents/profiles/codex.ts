import type { Profile } from "../profile.js";

const slots = ["AGENTS.override.md", "AGENTS.md"];

export const profile: Profile = {
  title: "Codex",
  release: "0.177.3",
  basis: "observed",
  caveat: "A project that you marked untrusted loads nothing; that is not modelled.",
  atStart: [
    { slots, directories: { path: "~/.codex", movedBy: "CODEX_HOME" }, take: "first-with-content" },
    { slots, directories: "root-to-cwd", take: "first" },
  ],
  once: "path",
  limits: [{ max: 32_768, unit: "bytes", per: "all", keeps: "start" }],
};
