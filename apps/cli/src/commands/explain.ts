import { AGENT_NAMES } from "@briefkit/discovery";
import { type Command, type Invocation, usageError } from "../command.js";
import { openSession, PROMPT_FLAGS, readEphemeral } from "../open-session.js";
import { painter, print, printJson } from "../output.js";
import { renderAgent, renderComparison } from "../render/agents.js";
import { renderExplain } from "../render/explain.js";

const EVERY_AGENT = ["briefkit", ...AGENT_NAMES];

export const command: Command = {
  usage: ["explain [dir] [flags]"],
  maxArgs: 1,
  flags: {
    agent: {
      value: "NAME",
      choices: [...EVERY_AGENT, "all"],
      help: "Use this agent's loading rules, or compare all",
    },
    html: { value: "FILE", help: "Write a page with every agent, file and problem" },
    all: { help: "Give every file its own row" },
    ...PROMPT_FLAGS,
  },
  examples: [
    "explain",
    "explain services/api --context-length 32000",
    "explain --agent codex",
    "explain --agent all",
    "explain --html context.html",
    "explain --merge --json",
  ],
  async run(invocation) {
    const agent = invocation.value("agent") ?? "briefkit";
    const page = invocation.value("html");
    const ownFlag = Object.keys(PROMPT_FLAGS).find((flag) => invocation.has(flag));
    if (ownFlag && (agent !== "briefkit" || page !== undefined)) {
      throw usageError(
        `--${ownFlag} changes briefkit's own prompt`,
        "Leave out --agent and --html to see its effect.",
      );
    }
    if (page !== undefined) await (await import("../write-page.js")).writePage(invocation, page);
    if (page !== undefined && !invocation.json) return 0;
    await (agent === "briefkit" ? explainOwn(invocation) : explainOthers(invocation, agent));
    return 0;
  },
};

async function explainOwn(invocation: Invocation): Promise<void> {
  const session = await openSession(invocation, { nested: true });
  const { layers, files, notices } = session.prompt({ ephemeral: await readEphemeral(invocation) });
  const { cwd, contextLength } = session;
  const view = { cwd, contextLength, all: invocation.has("all"), paint: painter("stdout") };
  if (invocation.json) printJson({ layers, files, notices });
  else print(renderExplain({ layers, files, notices }, view));
}

async function explainOthers(invocation: Invocation, agent: string): Promise<void> {
  const options = { ...invocation.sessionOptions, cwd: invocation.resolve(invocation.args[0] ?? ".") };
  const { compareAgents } = await import("@briefkit/doctor");
  const comparison = await compareAgents(agent === "all" ? EVERY_AGENT : [agent], options);
  const { cwd, contextLength, reports, gaps } = comparison;
  const view = { cwd, contextLength, all: invocation.has("all"), paint: painter("stdout") };
  if (!invocation.json) return print((agent === "all" ? renderComparison : renderAgent)(comparison, view));
  const agents = reports.map(({ agent, ...report }) => ({ ...agent, ...report }));
  const { layers, files, notices, ...about } = agents[0] as (typeof agents)[number];
  printJson({ layers, files, notices, ...(agent === "all" ? { agents, gaps } : { agent: about }) });
}
