import { importLine } from "@briefkit/discovery/internal";
import { formatSize } from "@briefkit/text";
import type { Document } from "../../examine/documents.js";
import type { Examination } from "../../examine/examine.js";
import type { DoctorCheck, Symptom } from "../types.js";
import { shareAlsoIn } from "../waste/repeated.js";
import { isSafeToSend, mentions } from "./import-remedy.js";
import { isShared, mainRules } from "./main-rules.js";
import { COPY_SHARE } from "./shadowed.js";

/** What shows that a project is meant for an agent. `importsIn` is where a line brings it another file. */
const SIGNS: Record<string, { files: string[]; importsIn?: string[]; settings?: string[] }> = {
  claude: {
    files: ["CLAUDE.md", ".claude/CLAUDE.md", ".claude/rules", "CLAUDE.local.md"],
    importsIn: ["CLAUDE.md", ".claude/CLAUDE.md"],
  },
  codex: { files: ["AGENTS.md", "AGENTS.override.md", ".codex"], settings: [".codex/config.toml"] },
  copilot: { files: [".github/copilot-instructions.md", ".github/instructions"] },
  cursor: { files: [".cursorrules", ".cursor/rules"] },
  gemini: {
    files: ["GEMINI.md", ".gemini/settings.json"],
    importsIn: ["GEMINI.md"],
    settings: [".gemini/settings.json"],
  },
  hermes: { files: [".hermes.md", "HERMES.md"] },
  opencode: {
    files: ["opencode.json", "opencode.jsonc", ".opencode"],
    settings: ["opencode.json", "opencode.jsonc"],
  },
  pi: { files: [".pi"] },
};
const ENOUGH_SHARE = 0.9;

export function agentsInUse({ tree }: Examination): string[] {
  return Object.keys(SIGNS).filter((agent) => SIGNS[agent]?.files.some(tree.has));
}

export const agentGap: DoctorCheck = {
  name: "agent-gap",
  severity: "warning",
  description: "An agent that the project has files for misses the main rules",
  async run(examination) {
    const main = mainRules(examination.documents);
    if (!main) return [];
    const symptoms: Symptom[] = [];
    for (const agent of agentsInUse(examination)) {
      if (!(await mayBeSetUp(agent, main, examination)))
        symptoms.push(...(await gapOf(agent, main, examination)));
    }
    return symptoms;
  },
};

/** An agent's settings can name more files to load. An empty one tells us nothing. */
async function mayBeSetUp(agent: string, main: Document, { tree, readText }: Examination): Promise<boolean> {
  const texts = await Promise.all((SIGNS[agent]?.settings ?? []).filter(tree.has).map(readText));
  return texts.some((text) => !text?.trim() || text.includes(main.file));
}

async function gapOf(agent: string, main: Document, examination: Examination): Promise<Symptom[]> {
  const { agents, everyDocument, here } = examination;
  const loaded = new Set((await agents.atStart(agent)).map(({ path }) => path));
  const got = everyDocument.filter(({ path }) => loaded.has(path));
  if (got.some(({ text }) => text.trim() === main.text.trim())) return [];
  const share = shareAlsoIn(main, got);
  if (share >= ENOUGH_SHARE) return [];
  const {
    agent: { title },
    skipped,
  } = await agents.account(agent);
  const miss = skipped.find(({ path }) => path === main.path);
  // One person's override is meant to replace the rules, unless it is empty. It is reported as shadowing them.
  if (got.some(({ file }) => file.endsWith("AGENTS.override.md"))) return [];

  const pointer = got.find((document) => mentions(document, main));
  const into = SIGNS[agent]?.importsIn?.flatMap((name) => got.filter(({ file }) => file === name))[0];
  const own = into ?? got.find(({ role }) => role === "main");
  const line = into && importLine(into.file, main.file);
  const what = `${main.path} (${formatSize(Buffer.byteLength(main.text))})`;
  const cause = !own && miss ? `: it ${miss.reason}` : "";
  const canImport = into && !pointer && isShared(main) && share < COPY_SHARE && isSafeToSend(main.scan);
  return [
    {
      path: (pointer ?? own)?.path ?? main.path,
      // Of two agents' own files, the larger is only a guess at the main one.
      severity: pointer || !isShared(main) ? "info" : "warning",
      message: pointer
        ? `names ${what}, but ${title} gets it only if its model chooses to open it`
        : `${title} never sees ${what}, the project's main rules${cause}`,
      fix: !isShared(main)
        ? "Keep the rules that all agents need in an AGENTS.md."
        : into && !into.text.includes(`${line}`)
          ? `Add the line ${line} to ${into.path}.`
          : adviceFor(title, own, miss?.fix),
      remedy: canImport
        ? { kind: "import", into: into.file, target: main.file, agent, from: here }
        : undefined,
    },
  ];
}

function adviceFor(title: string, own: Document | undefined, fix: string | undefined): string {
  return fix ?? (own ? `Put what ${title} needs in ${own.path}.` : `Start ${title} in the project's root.`);
}
