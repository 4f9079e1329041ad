import { generateText } from "ai";
import { expect, test } from "vitest";
import { startModelServer } from "../../../tooling/testing/model-server.js";
import { createModel } from "./index.js";

const OLD_NAME =
  "Unsupported parameter: 'max_tokens' is not supported with this model. Use 'max_completion_tokens' instead.";

test("a model that refuses max_tokens gets max_completion_tokens from then on", async () => {
  const { url, requests } = await startModelServer(({ body }) =>
    body.max_tokens ? { status: 400, error: OLD_NAME } : "Hi",
  );
  const model = await createModel({ id: "gpt-5", baseUrl: url });
  for (const prompt of ["One", "Two"])
    expect((await generateText({ model, prompt, maxOutputTokens: 50 })).text).toBe("Hi");
  expect(requests.map(({ body }) => body.max_completion_tokens)).toEqual([undefined, 50, 50]);
});

test("a refusal that no change of the request ends is the caller's error", async () => {
  const { url, requests } = await startModelServer([{ status: 400, error: OLD_NAME }]);
  const model = await createModel({ id: "m", baseUrl: url });
  await expect(generateText({ model, prompt: "One", maxOutputTokens: 50 })).rejects.toThrow(OLD_NAME);
  expect(requests).toHaveLength(2);
});

test("a template that wants roles to alternate gets a summary and the request after it as one turn", async () => {
  const error = "Conversation roles must alternate user/assistant/user/assistant/...";
  const { url, requests } = await startModelServer([{ status: 400, error }, "Hi"]);
  const turns = [
    ["user", "Summary"],
    ["user", "Request"],
    ["assistant", "Reply"],
    ["user", "More"],
  ];
  const messages = turns.map(([role, content]) => ({ role, content }));
  await generateText({ model: await createModel({ id: "gemma", baseUrl: url }), messages });
  expect(requests[1].body.messages).toEqual([
    { role: "user", content: "Summary\n\nRequest" },
    ...messages.slice(2),
  ]);
});
