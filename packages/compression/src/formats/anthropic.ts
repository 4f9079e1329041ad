import type { CountTokens } from "@briefkit/text";
import type { Part, Raw, Role } from "../message.js";
import { type Adapter, callPart, flatten, readContent, textField, toJson, writeContent } from "./adapter.js";

export const anthropic: Adapter = {
  roles: new Map<unknown, Role>([
    ["system", "system"],
    ["user", "user"],
    ["assistant", "assistant"],
  ]),
  read: (raw, at, count) =>
    readContent(raw.content, `${at}.content`, count, (block, place) => {
      if (raw.role === "assistant") return readAssistantBlock(block, place, count);
      return raw.role === "user" && block.type === "tool_result"
        ? readResult(block, place, count)
        : undefined;
    }),
  write: (message) => ({
    role: message.role === "tool" ? "user" : message.role,
    ...message.raw,
    content: writeContent(message, (part) => {
      if (part.kind !== "result") return undefined;
      const block = part.raw ?? { type: "tool_result", tool_use_id: part.id, is_error: part.failed };
      return { ...block, content: part.text };
    }),
  }),
};

function readAssistantBlock(raw: Raw, at: string, count: CountTokens): Part | undefined {
  if (raw.type === "tool_use") {
    const [id, name] = [textField(raw, "id", at), textField(raw, "name", at)];
    return callPart({ id, name, input: raw.input, text: toJson(raw.input, `${at}.input`), raw }, count);
  }
  if (raw.type !== "thinking" && raw.type !== "redacted_thinking") return undefined;
  const text = textField(raw, raw.type === "thinking" ? "thinking" : "data", at);
  return { kind: "reasoning", signed: true, text, tokens: count(text), raw };
}

function readResult(raw: Raw, at: string, count: CountTokens): Part {
  const id = textField(raw, "tool_use_id", at);
  const { text, tokens } = flatten(readContent(raw.content ?? "", `${at}.content`, count));
  return { kind: "result", id, failed: raw.is_error === true, text, tokens, raw };
}
