import { makeTree, readTree, runCli, savedForms } from "@briefkit/testing";
import { expect, test } from "vitest";
import { startModelServer } from "../../../../tooling/testing/model-server.js";

const messages = Array.from({ length: 30 }, (_, n) => [
  { role: "user", content: `Frage ${n} über Größen` },
  { role: "assistant", content: "some more words here ".repeat(50) },
]).flat();
const text = JSON.stringify(messages, null, 1);
const SMALL = ["--context-length", "8000"];

function compressFile(content: string | Buffer, flags: string[] = [], config = "") {
  const cwd = makeTree({ "chat.json": content });
  return runCli(["compress", "chat.json", ...SMALL, ...flags], {
    cwd,
    home: makeTree({ "config.yaml": config }),
  });
}
const modelAt = (url: string) => `model:\n  default: main\n  base_url: ${url}\n`;

test("prints the conversation in its shape, and never writes the file", async () => {
  const cwd = makeTree({ "chat.json": JSON.stringify({ model: "m", messages }) });
  const before = readTree(cwd);
  const { code, stdout, stderr } = await runCli(["compress", "chat.json", ...SMALL], { cwd });
  expect(code).toBe(0);
  expect(JSON.parse(stdout)).toMatchObject({ model: "m" });
  expect(JSON.parse(stdout).messages[0].content).toMatch(/^\[CONTEXT COMPACTION — REFERENCE ONLY\]/);
  expect(stderr).toMatch(/tokens before, [\d,]+ after \(target 1,600\)/);
  expect(readTree(cwd)).toEqual(before);
});

test("reads standard input, and a file however it was saved", async () => {
  const { stdout } = await runCli(["compress", "-", "--json", ...SMALL], { input: text });
  const { report } = JSON.parse(stdout);
  expect(report.tokensAfter).toBeLessThan(report.tokensBefore);
  for (const [name, bytes] of savedForms(text))
    expect((await compressFile(bytes, ["--json"])).stdout, name).toBe(stdout);
});

test("one message a line comes back the same way", async () => {
  const { stdout } = await compressFile(messages.map((message) => JSON.stringify(message)).join("\r\n"));
  expect(JSON.parse(stdout.trim().split("\n").at(-1) ?? "")).toEqual(messages.at(-1));
});

test("a 64-bit number is not rounded", async () => {
  const { stdout } = await compressFile(
    `{"seed": 9007199254740993, "note": "\\" : 9007199254740993", "messages": ${text}}`,
  );
  expect(stdout).toContain('"seed": 9007199254740993,');
  expect(JSON.parse(stdout).note).toBe('" : 9007199254740993');
});

test("uses the auxiliary model, unless offline or previewing", async () => {
  const { url, requests } = await startModelServer(["Goal: answer."]);
  const config = `${modelAt(url)}auxiliary:\n  compression:\n    model: small\n`;
  const preview = await compressFile(text, ["--preview"], config);
  expect(preview.stdout).toMatch(/0-\d+ +summarised[\s\S]*kept[\s\S]*tokens before/);
  expect((await compressFile(text, ["--offline"], config)).code).toBe(0);
  expect(requests).toEqual([]);
  expect((await compressFile(text, ["--focus", "sizes"], config)).stdout).toContain("Goal: answer.");
  expect(requests[0]?.body).toMatchObject({ model: "small" });
  expect(requests[0]?.body.messages[0].content).toContain("sizes");
});

test("a failed summary prints the history unchanged, and exits with 1", async () => {
  const { url } = await startModelServer([{ hang: true }]);
  const { code, stdout, stderr } = await compressFile(text, ["--timeout", "0.5"], modelAt(url));
  expect([code, JSON.parse(stdout)]).toEqual([1, messages]);
  expect(stderr).toMatch(/timed out after 0.5 s.*\n.*--offline/);
});

test.each([
  ["", "chat.json: is empty"],
  ['[\n{"role": "user",}\n]', "chat.json:2: is not JSON"],
  ['[{"role": "user", "content": 1}]', "chat.json: messages[0].content must be text"],
])("unusable input is named: %j", async (content, message) => {
  expect(await compressFile(content)).toMatchObject({
    code: 2,
    stdout: "",
    stderr: expect.stringContaining(message),
  });
});

test("a field that is nested too deeply is an error that names the file", async () => {
  const input = `[{"role":"user","content":"a","more":${"[".repeat(100_000)}${"]".repeat(100_000)}}]`;
  const { code, stderr } = await runCli(["compress", "-"], { input });
  expect([code, stderr]).toEqual([2, expect.stringContaining("standard input: is nested too deeply")]);
});
