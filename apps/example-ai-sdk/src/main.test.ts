import path from "node:path";
import { test } from "vitest";
import { expectAnswer, QUESTION } from "../../../tooling/testing/example-app.js";

test("answers with the project's prompt, a reference and a hint", () =>
  expectAnswer([path.join(import.meta.dirname, "main.js")], `${QUESTION}\n`));
