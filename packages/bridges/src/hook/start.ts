import { discover, openAgents, startingHintState } from "@briefkit/discovery";
import { createSession } from "@briefkit/session";
import type { Source } from "@briefkit/text";
import { type Conversation, knowing } from "./conversation.js";
import { examineHostFiles, notAbout } from "./host-files.js";
import type { Host } from "./hosts.js";
import { buildOpening } from "./opening.js";
import type { Call, Turn } from "./turn.js";

const EMPTY = { prompt: "", blocks: [], layers: [], files: [], notices: [] };

/**
 * Begins a conversation in `cwd`, which owes its opening. One that is joined `midway`, as a subagent's
 * is, gets no opening: the project's files then arrive as hints.
 */
export async function start(call: Call, cwd: string, { midway }: { midway: boolean }): Promise<Turn> {
  const { host, options } = call;
  // It resolves the directory, the settings and the scanner, which the look at the host's files needs.
  const bare = await createSession({ ...options, cwd, resume: blankSnapshot() });
  const { files, check, home } = bare;
  const agents = await openAgents({
    cwd: bare.cwd,
    files,
    homes: [home.root, home.dir],
    env: options.env,
    paths: [],
  });
  const hostFiles = await examineHostFiles(host, agents, await agents.atStart(host.name), check);
  const isNew = (source: Source): boolean =>
    !hostFiles.paths.includes(source.path) &&
    Object.keys(startingHintState({ sources: [source], deferred: [] }).inPrompt).every(
      (fingerprint) => !(fingerprint in hostFiles.fingerprints),
    );

  let opening = [hostFiles.warning].filter(Boolean);
  const session = midway
    ? bare
    : await createSession({
        ...options,
        cwd,
        async discover(how) {
          const found = await discover(how);
          return {
            ...found,
            sources: found.sources.filter(isNew),
            deferred: found.deferred.filter(({ path }) => !hostFiles.paths.includes(path)),
            notices: notAbout(hostFiles.paths, found.notices),
          };
        },
        // The host has no skill_view to load one with.
        loadSkills: async () => ({ skills: [], skipped: [], notices: [] }),
        buildPrompt(input, how) {
          const { parts, ...report } = buildOpening(host, input, how, hostFiles.warning);
          opening = parts;
          return { ...EMPTY, ...report };
        },
      });
  const conversation: Conversation = {
    format: 1,
    cwd: bare.cwd,
    opening,
    owed: opening,
    hostFiles: hostFiles.paths,
    told: [],
    snapshot: knowing({ ...session.snapshot(), prompt: EMPTY }, hostFiles.fingerprints),
  };
  return { conversation, text: "", notices: [...hostFiles.notices, ...session.report.notices] };
}

function blankSnapshot(): Conversation["snapshot"] {
  return { format: 1, prompt: EMPTY, hints: startingHintState({ sources: [], deferred: [] }) };
}

/** A resumed conversation still holds what it was sent, so it is owed only what has changed since. */
export function resumed(host: Host, saved: Conversation, fresh: Conversation): Conversation {
  const held = host.forgetsOnResume ? [] : saved.opening.filter((part) => !saved.owed.includes(part));
  return {
    ...fresh,
    owed: fresh.opening.filter((part) => !held.includes(part)),
    told: saved.told,
    snapshot: knowing(fresh.snapshot, saved.snapshot.hints.delivered),
  };
}
