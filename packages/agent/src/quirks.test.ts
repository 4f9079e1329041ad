import http from "node:http";
import { expect, onTestFinished, test } from "vitest";
import { resultOf, setUp } from "./testing/set-up.js";

const delta = (delta, finish_reason?) => JSON.stringify({ choices: [{ delta, finish_reason }] });
const stream = (...events) => [200, events.map((event) => `data: ${event}\n\n`).join("")];
const WHOLE = delta({ content: "Hi" }, "stop");

async function chatWith(...replies) {
  const server = http.createServer((request, response) => {
    const [status, body, headers] = replies.shift();
    request.resume().on("end", () => response.writeHead(status, headers).end(body));
  });
  await new Promise<void>((resolve) => server.listen(0, "127.0.0.1", resolve));
  onTestFinished(() => void server.close());
  const { port } = server.address() as { port: number };
  const homeFiles = { "config.yaml": `model:\n  default: m\n  base_url: http://127.0.0.1:${port}/v1\n` };
  return (await setUp([], { homeFiles })).agent.chat("Go");
}

test.each([
  ["no finish reason", [stream(delta({ content: "Hi" }), "[DONE]")]],
  ["a chunk of usage alone", [stream(WHOLE, '{"usage":{"prompt_tokens":900}}')]],
  [
    "one JSON value in place of a stream",
    [[200, '{"choices":[{"message":{"content":"Hi"}}]}', { "content-type": "application/json" }]],
  ],
  ["no blank line after the last event", [[200, `data: ${WHOLE}`]]],
  ["an empty event", [stream("", WHOLE)]],
  ["a gateway's error in the stream", [stream('{"error":{"message":"down","code":502}}'), stream(WHOLE)]],
])("a reply survives %s", async (_, replies) => {
  expect(await chatWith(...replies)).toMatchObject({ text: "Hi", stop: "done" });
});

test("a reply with no finish reason comes with a notice", async () => {
  expect((await chatWith(stream(delta({ content: "Hi" })))).notices).toMatchObject([
    { code: "no-finish-reason" },
  ]);
});

test("an error of another shape keeps the server's words", async () => {
  await expect(chatWith([404, '{"error":"pull the model first"}'])).rejects.toThrow("pull the model first");
});

test("a name that every object has is no tool", async () => {
  expect((await resultOf("constructor", {})).result).toContain("no tool");
});
