import type { ToolResultPart } from "ai";

export type ToolOutput = ToolResultPart["output"];

/** What the SDK makes of the result of a tool without `toModelOutput`. */
export function toOutput(value: unknown): ToolOutput {
  return typeof value === "string"
    ? { type: "text", value }
    : { type: "json", value: (value ?? null) as null };
}

export function withHint(output: ToolOutput, hint: string): ToolOutput {
  if (hint === "" || textOf(output).includes(hint)) return output;
  if (output.type === "content") return { ...output, value: [...output.value, { type: "text", text: hint }] };
  const text = `${textOf(output)}\n\n${hint}`;
  if (output.type === "execution-denied") return { ...output, reason: text };
  return { ...output, type: output.type.startsWith("error") ? "error-text" : "text", value: text };
}

function textOf(output: ToolOutput): string {
  if (output.type === "execution-denied") return output.reason ?? "Denied.";
  if (output.type === "text" || output.type === "error-text") return output.value;
  if (output.type !== "content") return JSON.stringify(output.value);
  return output.value.map((part) => (part.type === "text" ? part.text : "")).join("\n");
}
