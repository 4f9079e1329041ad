import { createSession } from "@briefkit/session";
import { BriefkitError, codeOf, messageOf, visible } from "@briefkit/text";
import { Server } from "@modelcontextprotocol/sdk/server/index.js";
import { StdioServerTransport } from "@modelcontextprotocol/sdk/server/stdio.js";
import {
  CallToolRequestSchema,
  type CallToolResult,
  ErrorCode,
  ListToolsRequestSchema,
  McpError,
} from "@modelcontextprotocol/sdk/types.js";
import { noticeLine } from "../notice-line.js";
import type { McpOptions } from "./serve.js";
import type { ToolOutcome } from "./tool.js";
import { toolsOf } from "./tools.js";

const MAX_MESSAGE_BYTES = 64 * 2 ** 20;
const INSTRUCTIONS =
  "Call get_context before you start work, and get_hints before you work in a subdirectory for the first time. Pass a message that has @file:, @folder:, @diff, @staged, @git: or @url: in it to expand_references.";

export async function serve({ version, onNotice, ...options }: McpOptions): Promise<void> {
  const session = await createSession(options);
  // McpServer takes only zod schemas, and the memory tool brings its own JSON Schema and checks.
  const server = new Server(
    { name: "briefkit", version },
    { capabilities: { tools: {} }, instructions: INSTRUCTIONS },
  );
  server.setRequestHandler(ListToolsRequestSchema, () => ({
    tools: toolsOf(session).map(({ listing }) => listing),
  }));
  server.setRequestHandler(CallToolRequestSchema, async ({ params }, { signal }) => {
    const tool = toolsOf(session).find(({ listing }) => listing.name === params.name);
    if (!tool) throw new McpError(ErrorCode.InvalidParams, `there is no tool "${params.name}"`);
    return toResult(await tool.call(params.arguments ?? {}, signal).catch(failure));
  });
  server.onerror = (error) => {
    const message = error.name === "ZodError" ? "a line is no JSON-RPC message" : messageOf(error);
    onNotice({ level: "error", code: "protocol", message });
  };

  const ended = new Promise<void>((resolve) => {
    // Calls under way are still answered after the input ends.
    process.stdin.once("end", resolve);
    server.onclose = () => {
      process.stdin.destroy();
      resolve();
    };
  });
  process.stdout.on("error", (error) => {
    // A closed pipe only means that the client has gone.
    if (codeOf(error) !== "EPIPE")
      onNotice({ level: "error", code: "output", message: `cannot write the output: ${messageOf(error)}` });
    void server.close();
  });
  await server.connect(
    new StdioServerTransport(process.stdin, process.stdout, { maxBufferSize: MAX_MESSAGE_BYTES }),
  );
  return ended;
}

/** A failed call is a result, so that the model can read the cause and try again. */
function failure(error: unknown): ToolOutcome {
  const fix = error instanceof BriefkitError && error.fix ? `\n${visible(error.fix)}` : "";
  return { text: visible(messageOf(error)) + fix, isError: true };
}

function toResult({ text, notices = [], isError }: ToolOutcome): CallToolResult {
  const lines = notices.filter(({ code }) => code !== "window-assumed").map(noticeLine);
  const texts = lines.length > 0 ? [text, `Notices from briefkit:\n${lines.join("\n")}`] : [text];
  return { content: texts.map((one) => ({ type: "text", text: one })), ...(isError && { isError }) };
}
