import type { Command } from "../command.js";
import { openSession, PROMPT_FLAGS } from "../open-session.js";
import { painter, print, printJson } from "../output.js";
import { renderExplain } from "../render/explain.js";

export const command: Command = {
  usage: ["explain [dir] [flags]"],
  maxArgs: 1,
  flags: { all: { help: "Give every file its own row" }, ...PROMPT_FLAGS },
  examples: ["explain", "explain services/api --context-length 32000", "explain --merge --json"],
  async run(invocation) {
    const session = await openSession(invocation, { nested: true });
    const { layers, files, notices } = session.prompt({ ephemeral: invocation.value("ephemeral") });
    const { cwd, contextLength } = session;
    const view = { cwd, contextLength, all: invocation.has("all"), paint: painter("stdout") };
    if (invocation.json) printJson({ layers, files, notices });
    else print(renderExplain({ layers, files, notices }, view));
    return 0;
  },
};
