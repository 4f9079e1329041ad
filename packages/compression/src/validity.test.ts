import { describe, expect, test } from "vitest";
import { checkConversation, compress, repairConversation } from "./index.js";
import { FORMATS, history, type Json, work } from "./testing/histories.js";

const call = (output: string, id?: string) => ({
  name: "terminal",
  input: { command: output },
  output,
  ...(id && { id }),
});
const codes = (conversation: unknown) =>
  checkConversation(conversation).problems.map(({ code, index }) => `${code} ${index}`);

describe.each(FORMATS)("in the %s format", (format) => {
  const [user, assistant, result] = history(format, [{ user: "Go." }, { calls: [call("ls")] }]);

  test("an unanswered call gets a result that says it was interrupted", async () => {
    expect(codes([user, assistant, user])).toEqual(["unanswered-call 1"]);
    const { conversation, notices } = await compress([user, assistant, user], { contextLength: 9000 });
    expect(JSON.stringify(conversation[2])).toContain("interrupted");
    expect(notices[0]?.message).toMatch(/^messages\[1\] has a call to terminal/);
    expect(codes(conversation)).toEqual([]);
  });

  test("an orphan result is removed, and a late one is moved to its call", () => {
    expect(codes([user, result])).toEqual(["orphan-result 1"]);
    expect(repairConversation([user, result]).conversation).toEqual([user]);
    expect(repairConversation([user, assistant, user, result]).conversation).toEqual([
      user,
      assistant,
      result,
      user,
    ]);
  });

  test("with a reused id, a result belongs to the nearest call before it", () => {
    const turns = [
      { user: "Go." },
      { calls: [call("one", "x")] },
      { user: "Again." },
      { calls: [call("two", "x")] },
    ];
    const input = history(format, turns);
    const reused = (index: number) => (format === "anthropic" ? [`reused-id ${index}`] : []);
    expect(codes(input)).toEqual(reused(4));
    expect(codes(input.toSpliced(2, 1))).toEqual(["unanswered-call 1", ...reused(3)]);
  });

  test("a user turn is put first", () => {
    expect(repairConversation([assistant, result]).conversation.map(({ role }) => role)[0]).toBe("user");
    expect(checkConversation([assistant, result]).valid).toBe(format === "openai");
  });
});

test("Anthropic's missing parallel result joins the others, ahead of the user's words", () => {
  const input = history("anthropic", [{ user: "Go." }, { calls: [call("a"), call("b")] }]);
  input[2].content = [{ type: "text", text: "Stop." }, input[2].content[0]];
  const { conversation } = repairConversation(input);
  expect(conversation.slice(2).map(({ content }) => content.map(({ type }: Json) => type))).toEqual([
    ["tool_result", "tool_result", "text"],
  ]);
});

test("empty text, empty lists of calls and refused cache marks are mended", () => {
  const marked = (ttl?: string) => ({ type: "text", text: "Hi", cache_control: { type: "ephemeral", ttl } });
  const content = [marked(), marked("1h"), { type: "text", text: " " }, marked(), marked(), marked()];
  const body = { system: [marked()], messages: [{ role: "user", content }] };
  expect(codes(body)).toEqual(["empty-text 0", "cache-mark 0", "cache-mark 0"]);
  expect(codes(repairConversation(body).conversation)).toEqual([]);
  const openai = [
    { role: "user", content: "Hi" },
    { role: "assistant", content: "Yes", tool_calls: [] },
  ];
  expect(repairConversation(openai).conversation[1]).toEqual({ role: "assistant", content: "Yes" });
});

test("an empty list of calls on a user's message is only an unknown field", () => {
  expect(codes([{ role: "user", content: "Hi", tool_calls: [] }])).toEqual([]);
});

test("the AI SDK's approvals stay with their call, and one that is pending needs no result", async () => {
  const ask = { type: "tool-call", toolCallId: "t", toolName: "rm", input: {} };
  const pending = [
    {
      role: "assistant",
      content: [ask, { type: "tool-approval-request", approvalId: "a", toolCallId: "t" }],
    },
    { role: "tool", content: [{ type: "tool-approval-response", approvalId: "a", approved: true }] },
  ];
  const { conversation } = await compress([...history("ai-sdk", work(20)), ...pending], {
    contextLength: 9000,
  });
  expect(conversation.slice(-2)).toEqual(pending);
  expect(codes([{ role: "user", content: "Hi" }, pending[1]])).toEqual(["orphan-result 1"]);
});

test("calls that the provider runs, and OpenAI's older function calls, are ordinary input", () => {
  const user = { role: "user", content: "Hi" };
  const searched = [
    { type: "tool-call", toolCallId: "s", toolName: "web", input: {}, providerExecuted: true },
    { type: "tool-result", toolCallId: "s", toolName: "web", output: { type: "json", value: [] } },
  ];
  expect(codes([user, { role: "assistant", content: searched }])).toEqual([]);
  const older = [user, { role: "assistant", content: null, function_call: { name: "f", arguments: "{}" } }];
  expect(repairConversation(older).conversation[2]).toMatchObject({ role: "function", name: "f" });
});

const deep = JSON.parse(`${"[".repeat(20_000)}${"]".repeat(20_000)}`);
test.each([
  [7, "a conversation must be a list of messages"],
  [{ model: "m" }, "messages must be a list, but is missing"],
  [[null], "messages[0] must be an object"],
  [
    [{ role: "human", content: "" }],
    'messages[0].role must be one of system, developer, user, assistant, tool, function, but is "human"',
  ],
  [[{ role: "user", content: 4 }], "messages[0].content must be text or a list of parts, but is 4"],
  [[{ role: "user", content: [{ type: "text" }] }], "messages[0].content[0].text must be text"],
  [[{ role: "tool", content: "x" }], "messages[0].tool_call_id must be text"],
  [
    [{ role: "assistant", tool_calls: [{ id: "a" }] }],
    "messages[0].tool_calls[0].function must be an object",
  ],
  [
    [{ role: "user", content: [{ type: "tool_use" }] }],
    "messages[0].content[0].type must be a part that this role",
  ],
  [
    [{ role: "assistant", content: [{ type: "tool_use", id: "a", name: "b", input: deep }] }],
    "input is nested too deeply",
  ],
])("what is no conversation is an error that names the field (%#)", (input, message) => {
  expect(() => checkConversation(input)).toThrow(message);
});

test("a reused Anthropic id is renamed by a repair, and kept with a notice by a compression", async () => {
  const calls = [call("one", "x"), call("two", "x"), call("three", "x_2")];
  const input = history("anthropic", [{ user: "Go." }, ...calls.map((one) => ({ calls: [one] }))]);
  const blocks = repairConversation(input)
    .conversation.slice(1)
    .map(({ content }: Json) => content.at(-1));
  expect(blocks.map((block) => block.id ?? block.tool_use_id)).toEqual([
    "x",
    "x",
    "x_3",
    "x_3",
    "x_2",
    "x_2",
  ]);
  const { conversation, notices } = await compress(input);
  expect(conversation).toBe(input);
  expect(notices.map(({ code }) => code)).toContain("reused-id");
});

test.each([
  [{ is_error: true, content: "" }, "[No output]"],
  [{ content: [{ type: "text", text: " " }] }, "[No output]"],
  [
    {
      content: [
        { type: "text", text: "" },
        { type: "text", text: "ok" },
      ],
    },
    [{ type: "text", text: "ok" }],
  ],
])("a result that Anthropic finds empty is mended (%#)", (fields, content) => {
  const input = history("anthropic", [{ user: "Go." }, { calls: [call("one")] }]);
  Object.assign(input[2].content[0], fields);
  expect(codes(input)).toEqual(["empty-result 2"]);
  expect(repairConversation(input).conversation[2].content[0].content).toEqual(content);
});

test.each([
  [{ type: "reasoning.text", text: "Hm.", signature: "s", format: "anthropic-claude-v1" }, false],
  [{ type: "reasoning.encrypted", data: "d", format: "anthropic-claude-v1" }, false],
  [{ type: "reasoning.text", text: "Hm.", signature: "s", format: "google-gemini-v1" }, true],
  [{ type: "reasoning.encrypted", data: "d", format: "openai-responses-v1" }, true],
])("after an earlier change, OpenRouter's %j stays: %s", (detail, stays) => {
  const { conversation } = repairConversation([
    { role: "user", content: "Go" },
    { role: "tool", tool_call_id: "orphan", content: "x" },
    { role: "assistant", content: "Done.", reasoning_details: [detail] },
  ]);
  expect(conversation.at(-1)?.reasoning_details).toEqual(stays ? [detail] : undefined);
});
