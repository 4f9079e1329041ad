import type { PromptReport } from "@briefkit/prompt-builder";
import type { Session, SessionOptions } from "@briefkit/session";
import type { Notice } from "@briefkit/text";
import type { LanguageModel, ModelMessage } from "ai";

/** A write or a command that waits for a yes. Its text is the model's: escape it before you show it. */
export interface Approval {
  tool: "write_file" | "terminal";
  /** Such as `Create notes.md (3 lines)?` */
  question: string;
  /** The whole command, or the lines that change. */
  detail: string;
}

export interface AgentOptions extends Omit<SessionOptions, "resume" | "tools"> {
  /** Default: the one in config.yaml. One given here also writes the summaries. */
  model?: LanguageModel;
  /** A saved conversation's id, or `true` for the latest one in this directory. */
  resume?: string | true;
  /** `false` saves no conversation and creates no home. */
  save?: boolean;
  /** Without it, every write and command is refused. */
  approve?(approval: Approval, signal: AbortSignal): boolean | Promise<boolean>;
}

export type AgentEvent =
  | { type: "text"; text: string }
  | { type: "tool-call"; tool: string; summary: string }
  | { type: "tool-result"; tool: string; failed: boolean; summary: string }
  | { type: "notice"; notice: Notice };

export interface ChatOptions {
  /** Takes the place of SOUL.md, the personality and memory for this call. */
  ephemeralSystemPrompt?: string;
  /** Ends the reply. What arrived until then is kept. */
  signal?: AbortSignal;
  onEvent?(event: AgentEvent): void;
}

export interface Reply {
  /** All that the model said, with a blank line between steps. */
  text: string;
  stop: "done" | "interrupted" | "length" | "step-limit" | "repeated-failure";
  notices: Notice[];
}

export interface CommandResult {
  text: string;
  /** From `/context`, for the caller to draw. */
  report?: PromptReport;
  /** From `/exit`. */
  exit?: true;
}

export interface Agent {
  readonly session: Session;
  /** What `resume` takes. Absent while nothing is saved. */
  readonly id: string | undefined;
  readonly modelId: string;
  /** The history as the model gets it, after any compression. */
  readonly messages: readonly ModelMessage[];
  /** From starting up: the prompt's, and what resuming found. */
  readonly notices: readonly Notice[];
  /** Runs the loop for one message. Calls take turns. A provider's error rejects with a `BriefkitError`. */
  chat(message: string, options?: ChatOptions): Promise<Reply>;
  /** Runs a slash command. It gives nothing for a line that is a message. */
  command(
    line: string,
    options?: Omit<ChatOptions, "ephemeralSystemPrompt">,
  ): Promise<CommandResult | undefined>;
  /** The ways to finish the command or reference that ends `typed`. */
  complete: Session["complete"];
}
