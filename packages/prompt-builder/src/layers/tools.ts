import type { ToolSchema } from "../types.js";

/** One line of JSON for each tool, which is also close to what an API spends on it. */
export function toolsText(schemas: readonly ToolSchema[]): string {
  const lines = schemas.map(({ name, description, parameters }) =>
    JSON.stringify({ name, description, parameters }),
  );
  return lines.length > 0 ? `# Tools\n\n${lines.join("\n")}` : "";
}
