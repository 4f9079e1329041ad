import { type Command, usageError } from "../command.js";
import { readInput } from "../input.js";

export const command: Command = {
  usage: ["chat [flags]", "chat -q MESSAGE [flags]", "chat --resume [ID] [flags]"],
  maxArgs: 1,
  flags: {
    query: { short: "q", value: "MESSAGE", help: "Answer this and leave; - reads it from standard input" },
    resume: { short: "r", help: "Carry on conversation ID, or the latest one in this directory" },
    yes: { short: "y", help: "Write files and run commands without asking" },
  },
  examples: ["chat", 'chat -q "Review @diff"', "chat --resume", 'chat -q "Fix the failing test" --yes'],
  async run(invocation) {
    const [id] = invocation.args;
    if (id !== undefined && !invocation.has("resume")) {
      throw usageError(`unexpected argument "${id}"`, "Put -q before a message, or --resume before an id.");
    }
    const given = invocation.value("query");
    const query = given === "-" ? await readInput(invocation, "-") : given;
    if (query?.trim() === "") throw usageError("the message is empty");
    const { runChat } = await import("../chat/run.js");
    return runChat(invocation, { query, resume: invocation.has("resume") ? (id ?? true) : undefined });
  },
};
