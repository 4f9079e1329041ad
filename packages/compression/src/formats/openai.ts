import { type CountTokens, isRecord } from "@briefkit/text";
import type { Message, Part, Raw, Role } from "../message.js";
import {
  type Adapter,
  callPart,
  flatten,
  malformed,
  readContent,
  textField,
  toJson,
  writeContent,
} from "./adapter.js";

const PLAIN_REASONING = ["reasoning_content", "reasoning"];
// Gateways pass Anthropic's signed thinking along in these.
const SIGNED_REASONING = ["reasoning_details", "thinking_blocks"];
// The older `function_call` has no id, so its name stands in.
const LEGACY_ID = "function:";

export const openai: Adapter = {
  roles: new Map<unknown, Role>([
    ["system", "system"],
    ["developer", "system"],
    ["user", "user"],
    ["assistant", "assistant"],
    ["tool", "tool"],
    ["function", "tool"],
  ]),
  read(raw, at, count) {
    if (raw.role === "assistant") return readAssistant(raw, at, count);
    if (raw.role !== "tool" && raw.role !== "function")
      return readContent(raw.content, `${at}.content`, count);
    const id =
      raw.role === "tool" ? textField(raw, "tool_call_id", at) : LEGACY_ID + textField(raw, "name", at);
    const { text, tokens } = flatten(readContent(raw.content ?? "", `${at}.content`, count));
    return [{ kind: "result", id, failed: false, text, tokens }];
  },
  write(message) {
    const { role, raw, parts } = message;
    if (role === "assistant") return writeAssistant(message);
    const [first] = parts;
    if (first?.kind !== "result") return { role, ...raw, content: writeContent(message) };
    const address = first.id.startsWith(LEGACY_ID)
      ? { role: "function", name: first.name }
      : { role, tool_call_id: first.id };
    // A cache mark sits on the last block.
    const last: unknown = Array.isArray(raw?.content) ? raw.content.at(-1) : undefined;
    const content = isRecord(last) && last.type === "text" ? [{ ...last, text: first.text }] : first.text;
    return { ...address, ...raw, content };
  },
};

function readAssistant(raw: Raw, at: string, count: CountTokens): Part[] {
  const parts = readContent(raw.content ?? [], `${at}.content`, count);
  for (const field of PLAIN_REASONING) {
    const text = raw[field];
    if (typeof text === "string") parts.push({ kind: "reasoning", signed: false, text, tokens: count(text) });
  }
  for (const field of SIGNED_REASONING) {
    const blocks = raw[field];
    if (!Array.isArray(blocks) || !blocks.some(isSignedBlock)) continue;
    parts.push({ kind: "reasoning", signed: true, text: "", tokens: count(toJson(blocks, at)) });
  }
  const calls = raw.tool_calls ?? [];
  if (!Array.isArray(calls)) throw malformed(`${at}.tool_calls`, "a list", calls);
  for (const [index, call] of calls.entries()) {
    const place = `${at}.tool_calls[${index}]`;
    if (!isRecord(call)) throw malformed(place, "an object", call);
    const field = call.type === "custom" ? "custom" : "function";
    const named = readFunction(call[field], `${place}.${field}`);
    parts.push(
      callPart({ id: textField(call, "id", place), name: named.name, text: named.text, raw: call }, count),
    );
  }
  if (raw.function_call) {
    const named = readFunction(raw.function_call, `${at}.function_call`);
    parts.push(callPart({ id: LEGACY_ID + named.name, ...named }, count));
  }
  return parts;
}

function isSignedBlock(block: unknown): boolean {
  if (!isRecord(block)) return false;
  // OpenRouter names each block's maker. Google's and OpenAI's are bound to their call, which is refused without them.
  if (typeof block.format === "string" && /^(?:google|openai|azure|xai)-/.test(block.format)) return false;
  if (block.type === "reasoning.encrypted") return String(block.format).startsWith("anthropic-");
  return Boolean(block.signature) || block.type === "redacted_thinking";
}

function readFunction(value: unknown, at: string): { name: string; text: string } {
  if (!isRecord(value)) throw malformed(at, "an object", value);
  const given = value.arguments ?? value.input;
  return { name: textField(value, "name", at), text: typeof given === "string" ? given : toJson(given, at) };
}

function writeAssistant(message: Message): Raw {
  const written: Raw = { role: "assistant", ...message.raw };
  const parts = message.parts.filter((part) => part.kind !== "call" && part.kind !== "reasoning");
  if (parts.length > 0) written.content = writeContent({ ...message, parts });
  if (Array.isArray(written.tool_calls) && written.tool_calls.length === 0) delete written.tool_calls;
  if (!message.parts.some((part) => part.kind === "reasoning" && part.signed)) {
    for (const field of SIGNED_REASONING) {
      const blocks = written[field];
      if (Array.isArray(blocks) && blocks.some(isSignedBlock)) delete written[field];
    }
  }
  return written;
}
