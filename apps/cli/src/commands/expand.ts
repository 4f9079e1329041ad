import { createSession } from "@briefkit/session";
import type { Notice } from "@briefkit/text";
import { type Command, usageError } from "../command.js";
import { readInput } from "../input.js";
import { printContent, printJson, printNotices } from "../output.js";

export const command: Command = {
  usage: ["expand MESSAGE [flags]"],
  maxArgs: Number.POSITIVE_INFINITY,
  flags: { strict: { help: "Exit with 1 if there is any warning" } },
  examples: [
    'expand "Why does @file:src/app.ts:10-25 fail after @diff?"',
    'expand "Describe @folder:src and @git:3" --json',
    "expand - < message.txt",
  ],
  async run(invocation) {
    const { args } = invocation;
    if (args.length === 0)
      throw usageError("expand needs a message", "Give it in quotes, or - for standard input.");
    const message = args.length === 1 && args[0] === "-" ? await readInput(invocation, "-") : args.join(" ");
    const session = await createSession(invocation.sessionOptions);
    const { text, references, notices: found } = await session.expand(message);
    const notices = found.map(withAdvice);
    if (invocation.json) printJson({ text, references, notices });
    else printContent(text);
    const mistyped = session.report.notices.filter(({ code }) => code === "unknown-setting");
    printNotices([...mistyped, ...notices]);
    return invocation.has("strict") && notices.some(({ level }) => level !== "info") ? 1 : 0;
  },
};

function withAdvice(notice: Notice): Notice {
  const fix = "Set model.context_length in config.yaml, or pass --context-length.";
  return notice.code === "window-assumed" ? { ...notice, fix } : notice;
}
