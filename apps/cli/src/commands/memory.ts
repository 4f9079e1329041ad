import { relativePath } from "@briefkit/files";
import type { Memory, MemoryTarget } from "@briefkit/memory";
import { openHomeMemory } from "@briefkit/session/internal";
import { BriefkitError, type Notice } from "@briefkit/text";
import { type Command, type ExitCode, type Invocation, usageError } from "../command.js";
import { readInput } from "../input.js";
import { painter } from "../output.js";
import { renderChange, renderStore } from "../render/memory.js";
import { showOutcome, showRefusal } from "../render/outcome.js";
import { pickForm } from "../subcommand.js";

const FORMS = { show: [], add: ["TEXT"], replace: ["OLD", "NEW"], remove: ["OLD"], undo: [] };

export const command: Command = {
  usage: ["memory [show]", "memory add TEXT", "memory replace OLD NEW", "memory remove OLD", "memory undo"],
  maxArgs: Number.POSITIVE_INFINITY,
  flags: { user: { help: "Work on USER.md, who the user is, instead of MEMORY.md" } },
  examples: [
    'memory add "This project uses pnpm"',
    'memory add --user "Prefers short answers"',
    'memory replace pnpm "This project uses bun"',
    "memory add - < note.txt",
    "memory undo",
  ],
  async run(invocation) {
    const [action, ...words] = pickForm("memory", FORMS, invocation.args);
    if (words.filter((word) => word === "-").length > 1)
      throw usageError("only one text can come from standard input");
    const { memory, notices } = await openHomeMemory(invocation.sessionOptions);
    if (action === "show") return show(invocation, memory, notices);

    const target = invocation.has("user") ? "user" : "memory";
    const [first = "", second = ""] = await Promise.all(
      words.map((word) => (word === "-" ? readInput(invocation, word) : word)),
    );
    try {
      const result = await {
        add: () => memory.add(target, first),
        replace: () => memory.replace(target, first, second),
        remove: () => memory.remove(target, first),
        undo: () => memory.undo(target),
      }[action]();
      return showOutcome(invocation, renderChange(result, painter("stdout")), result, [
        ...notices,
        ...result.notices,
      ]);
    } catch (error) {
      if (error instanceof BriefkitError && error.code.startsWith("memory-"))
        return showRefusal(invocation, error);
      throw error;
    }
  },
};

async function show(invocation: Invocation, memory: Memory, notices: Notice[]): Promise<ExitCode> {
  const targets: MemoryTarget[] = invocation.has("user") && !invocation.json ? ["user"] : ["memory", "user"];
  const views = await Promise.all(targets.map((target) => memory.read(target)));
  const text = views.map((view) => renderStore(view, painter("stdout"))).join("\n\n");
  const data = views.map(({ target, entries, used, limit, enabled, flagged, path }) => [
    target,
    { entries, used, limit, enabled, flagged, path: relativePath(invocation.cwd, path) },
  ]);
  return showOutcome(invocation, text, Object.fromEntries(data), [
    ...notices,
    ...views.flatMap((view) => view.notices),
  ]);
}
