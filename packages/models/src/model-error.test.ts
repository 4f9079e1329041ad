import { expect, test } from "vitest";
import { describeModelError } from "./index.js";

test.each([
  ["This model's maximum prompt length is 131072 but the request contains 537812 tokens", 131072, 537812],
  ["This model's maximum context length is 4096 tokens and your request has 2104 input tokens", 4096, 2104],
  [
    "The input token count (1196265) exceeds the maximum number of tokens allowed (1048575)",
    1048575,
    1196265,
  ],
  ["prompt token count of 140000 exceeds the limit of 128000", 128000, 140000],
  ["Your request exceeded model token limit: 262144", 262144, undefined],
  ["Please reduce the length of the messages or completion.", undefined, undefined],
])("a refusal for size is known, with its figures: %s", (message, contextLength, inputTokens) => {
  const failure = describeModelError({ statusCode: 400, message });
  expect(failure).toMatchObject({ kind: "overflow", contextLength, inputTokens });
});
