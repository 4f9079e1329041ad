import { BriefkitError, clip, isRecord, messageOf, type Notice } from "@briefkit/text";
import type { EventKind, Host, ToolArgs } from "./hosts.js";

/** What a host has sent, in the same words for every host. */
export interface HookEvent {
  name: string;
  kind: EventKind;
  /** Without one, nothing is kept between calls. */
  sessionId?: string;
  /** A subagent has its parent's session id, and a conversation of its own. */
  agentId?: string;
  cwd?: string;
  transcript?: string;
  /** Why a session starts, such as `resume`, or what set off a compression. */
  cause?: string;
  prompt: string;
  tool: string;
  args: ToolArgs;
  /** Whether the host now loads the files on the way to the touched paths by itself. */
  hostLoads: boolean;
}

const PLACE = "standard input";

/** Reads a host's JSON. An event that we have no part in gives a notice instead. */
export function readEvent(host: Host, input: string): HookEvent | Notice {
  const fields = parse(host, input);
  const text = (key: string): string | undefined => {
    const value = fields[key];
    return typeof value === "string" && value !== "" ? value : undefined;
  };
  const name = text("hook_event_name");
  if (!name) throw unusable(host, "has no hook_event_name");
  const kind = Object.hasOwn(host.events, name) ? host.events[name] : undefined;
  if (!kind) {
    const message = `nothing to do for the event "${clip(name, 100)}"`;
    const fix = `See briefkit hook ${host.name} --print-config.`;
    return { level: "info", code: "other-event", message, fix };
  }
  const tool = text("tool_name") ?? "";
  // The paths of another machine say nothing about this one's directories.
  const args = isRecord(fields.tool_input) && fields.tool_target_is_remote !== true ? fields.tool_input : {};
  const prompt = text("prompt") ?? "";
  return {
    name,
    kind,
    sessionId: text("session_id"),
    agentId: text("agent_id"),
    cwd: text("cwd"),
    transcript: text("transcript_path"),
    cause: text("source") ?? text("trigger"),
    prompt: host.typedPart?.(prompt) ?? prompt,
    tool,
    args: host.restate?.(tool, args) ?? args,
    hostLoads: host.loadingTools.includes(tool) && !hasFailed(fields),
  };
}

function hasFailed({ error, tool_response: response }: Record<string, unknown>): boolean {
  return Boolean(error || (isRecord(response) && response.error));
}

function parse(host: Host, input: string): Record<string, unknown> {
  if (input.trim() === "") throw unusable(host, "is empty");
  let value: unknown;
  try {
    value = JSON.parse(input);
  } catch (error) {
    throw unusable(host, `is not JSON: ${messageOf(error)}`);
  }
  if (!isRecord(value)) throw unusable(host, "is not a JSON object");
  return value;
}

function unusable({ name, title }: Host, reason: string): BriefkitError {
  const fix = `This command is for ${title} to run: see briefkit hook ${name} --print-config.`;
  return new BriefkitError("bad-hook-input", reason, { path: PLACE, fix });
}
