import type { Command } from "./command.js";

interface Entry {
  summary: string;
  /** Each command is its own chunk, so that none pays for another's libraries. */
  load(): Promise<{ command: Command }>;
}

export const COMMANDS: Readonly<Record<string, Entry>> = {
  build: { summary: "Print the system prompt", load: () => import("./commands/build.js") },
  explain: {
    summary: "Show every file's fate and every layer's cost",
    load: () => import("./commands/explain.js"),
  },
  scan: { summary: "Scan files for prompt injection", load: () => import("./commands/scan.js") },
  rules: { summary: "List, write, test and allow scanner rules", load: () => import("./commands/rules.js") },
  expand: { summary: "Attach a message's @-references", load: () => import("./commands/expand.js") },
  hints: {
    summary: "Print the subdirectory hints that tool calls bring",
    load: () => import("./commands/hints.js"),
  },
  memory: { summary: "Show or change what the agent remembers", load: () => import("./commands/memory.js") },
  personality: { summary: "Show or set the personality", load: () => import("./commands/personality.js") },
  init: { summary: "Create the home with a default SOUL.md", load: () => import("./commands/init.js") },
  profile: { summary: "List, create or choose profiles", load: () => import("./commands/profile.js") },
  compress: { summary: "Shrink a saved conversation", load: () => import("./commands/compress.js") },
  chat: { summary: "Talk to an agent that has this context", load: () => import("./commands/chat.js") },
  doctor: {
    summary: "Find and fix problems in instruction files",
    load: () => import("./commands/doctor.js"),
  },
  mcp: { summary: "Serve this context over MCP", load: () => import("./commands/mcp.js") },
  hook: {
    summary: "Serve this context through another agent's hooks",
    load: () => import("./commands/hook.js"),
  },
  completion: {
    summary: "Print a completion script for bash or zsh",
    load: () => import("./commands/completion.js"),
  },
};
