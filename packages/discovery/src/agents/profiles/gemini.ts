import type { Profile } from "../profile.js";

const slots = ["GEMINI.md"];

export const profile: Profile = {
  title: "Gemini CLI",
  release: "core 0.61.0",
  basis: "observed",
  caveat: "The folder is taken to be trusted. Extensions and its private MEMORY.md are not modelled.",
  atStart: [
    { slots, directories: { path: "~/.gemini" }, take: "all" },
    { slots, directories: "root-to-cwd", take: "all" },
  ],
  onTouch: [{ slots, directories: "cwd", take: "all" }],
  imports: { hops: 5, within: "root", ignoredIn: "backticks", mangles: true },
  once: "file",
};
