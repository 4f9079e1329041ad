import type { LayerName } from "@briefkit/prompt-builder";
import { buildUncounted } from "@briefkit/prompt-builder/internal";
import { type FileStatus, formatCount, type Notice } from "@briefkit/text";
import { type Command, usageError } from "../command.js";
import { openSession, PROMPT_FLAGS, readEphemeral } from "../open-session.js";
import { printContent, printJson, printNotices } from "../output.js";
import { expectShortRun } from "../short-run.js";

const LAYERS: readonly LayerName[] = [
  "soul",
  "personality",
  "memory",
  "project",
  "skills",
  "tools",
  "ephemeral",
];
const LOSSES: readonly FileStatus[] = ["blocked", "truncated", "dropped", "unreadable", "denied", "shadowed"];
const MAX_NOTICES_OF_A_KIND = 20;

export const command: Command = {
  usage: ["build [dir] [flags]"],
  maxArgs: 1,
  flags: {
    layer: { value: "NAME", help: `Print only this layer; repeat for more: ${LAYERS.join(", ")}` },
    ...PROMPT_FLAGS,
    strict: { help: `Exit with 1 if any file is ${LOSSES.join(", ")}` },
  },
  examples: ["build", "build services/api --layer project", "build --strict > /dev/null"],
  async run(invocation) {
    expectShortRun();
    const layers = invocation.has("layer") ? invocation.values("layer").flatMap(readLayers) : undefined;
    const session = await openSession(invocation, invocation.json ? {} : { buildPrompt: buildUncounted });
    const built = session.prompt({ ephemeral: await readEphemeral(invocation), layers });
    const { prompt, files, notices } = built;
    if (invocation.json) printJson({ prompt, layers: built.layers, files, notices });
    else printContent(prompt);

    const lost = invocation.has("strict") ? files.filter(({ status }) => LOSSES.includes(status)) : [];
    const mentioned = new Set(notices.map(({ path }) => path));
    const unmentioned = lost.filter(({ path }) => !mentioned.has(path));
    // The assumed window is worth a line here only when it cost something.
    const wasCut = files.some(({ status }) => status === "truncated" || status === "dropped");
    const toPrint = [
      ...notices.filter(({ code }) => code !== "window-assumed" || wasCut),
      ...unmentioned.map(({ path, status, reason }) => ({
        level: "warning" as const,
        code: status,
        path,
        message: reason,
      })),
    ];
    printNotices(withoutFloods(toPrint));
    return lost.length > 0 ? 1 : 0;
  },
};

function readLayers(list: string): LayerName[] {
  return list.split(",").map((name) => {
    const layer = LAYERS.find((known) => known === name.trim());
    if (!layer) throw usageError(`there is no layer "${name}"`, `Choose from: ${LAYERS.join(", ")}`);
    return layer;
  });
}

/** Thousands of one kind would bury the others. */
function withoutFloods(notices: readonly Notice[]): Notice[] {
  const counts = new Map<string, number>();
  const first = notices.filter(({ code }) => {
    const count = (counts.get(code) ?? 0) + 1;
    counts.set(code, count);
    return count <= MAX_NOTICES_OF_A_KIND;
  });
  const rest = [...counts]
    .filter(([, count]) => count > MAX_NOTICES_OF_A_KIND)
    .map(([code, count]): Notice => {
      const message = `and ${formatCount(count - MAX_NOTICES_OF_A_KIND)} more of the kind "${code}"`;
      return { level: "warning", code, message, fix: "briefkit explain --all lists them." };
    });
  return [...first, ...rest];
}
