import { BriefkitError, suggest } from "@briefkit/text";

export type EventKind = "start" | "prompt" | "tool" | "compress";
export type ToolArgs = Record<string, unknown>;

/** How one agent's hooks work. Which files it loads by itself is `discovery`'s knowledge, under the same name. */
export interface Host {
  name: string;
  title: string;
  settingsFile: string;
  /** One minute, in the unit of its settings. */
  timeout: number;
  events: Readonly<Record<string, EventKind>>;
  /** A text's size in the unit of its limit. */
  size(text: string): number;
  unit: string;
  /** The tools after which it loads a subdirectory's files by itself. */
  loadingTools: readonly string[];
  /** An event's `cwd` is where a shell command ended, and not where it began. */
  reportsCwdAfterCommand?: boolean;
  /** Restates a tool's arguments where they name paths in a way of their own. */
  restate?(tool: string, args: ToolArgs): ToolArgs;
  /** The user's own words, where it adds to a prompt before the hook sees it. */
  typedPart?(prompt: string): string;
  /** The sources of a start at which it throws our text away. */
  deafAt?: readonly string[];
  /** It leaves our opening out of a conversation that it resumes. */
  forgetsOnResume?: boolean;
  /** What its transcript gains with each summary, where no event tells of one. */
  summaryMark?: string;
}

const PATCH_HEADER = /^\*\*\* (?:(?:Add|Update|Delete) File|Move to): (.+)$/gm;

const HOSTS: readonly Host[] = [
  {
    name: "claude",
    title: "Claude Code",
    settingsFile: "~/.claude/settings.json",
    timeout: 60,
    events: {
      SessionStart: "start",
      UserPromptSubmit: "prompt",
      PostToolUse: "tool",
      PostToolUseFailure: "tool",
    },
    size: (text) => text.length,
    unit: "characters",
    loadingTools: ["Read"],
    reportsCwdAfterCommand: true,
  },
  {
    name: "codex",
    title: "Codex",
    settingsFile: "~/.codex/hooks.json, and then trust them in /hooks",
    timeout: 60,
    events: { SessionStart: "start", UserPromptSubmit: "prompt", PostToolUse: "tool" },
    size: (text) => Buffer.byteLength(text),
    unit: "bytes",
    loadingTools: [],
    restate: (tool, args) =>
      tool === "apply_patch" && typeof args.command === "string"
        ? { paths: [...args.command.matchAll(PATCH_HEADER)].map(([, file]) => file?.trim()) }
        : args,
  },
  {
    name: "gemini",
    title: "Gemini CLI",
    settingsFile: "~/.gemini/settings.json",
    timeout: 60_000,
    events: { SessionStart: "start", BeforeAgent: "prompt", AfterTool: "tool", PreCompress: "compress" },
    size: (text) => text.length,
    unit: "characters",
    loadingTools: ["read_file", "read_many_files", "list_directory", "write_file", "replace"],
    restate(tool, args) {
      if (tool === "run_shell_command") return { command: args.command, workdir: args.dir_path };
      return tool === "read_many_files" ? { paths: args.include ?? args.paths } : args;
    },
    // Without a terminal our own opening comes first. The files that it attaches come last.
    typedPart: (prompt) =>
      prompt
        .replace(/^<hook_context>[^<]*<\/hook_context>/, "")
        .split("--- Content from referenced files ---", 1)
        .join(""),
    deafAt: ["clear"],
    forgetsOnResume: true,
    // Inside a message these quotation marks would be escaped, so no file or tool result can forge it.
    summaryMark: '"text":"Got it. Thanks for the additional context!"',
  },
];

export function hostNamed(name: string | undefined): Host {
  const host = HOSTS.find((one) => one.name === name);
  if (host) return host;
  const names = HOSTS.map((one) => one.name);
  const near = name && suggest(name, names);
  throw new BriefkitError("usage", name ? `there is no hook for "${name}"` : "hook needs an agent's name", {
    fix: near ? `Did you mean ${near}?` : `Choose from: ${names.join(", ")}`,
  });
}
