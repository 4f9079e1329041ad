import { allowAt, scaffoldPack, tryPack } from "@briefkit/doctor";
import { createFiles, relativePath } from "@briefkit/files";
import { fullRuleId } from "@briefkit/scanner/internal";
import { isPackPath, readPack } from "@briefkit/session/internal";
import { suggest, visible } from "@briefkit/text";
import { version } from "../../package.json";
import { type Command, type ExitCode, type Invocation, usageError } from "../command.js";
import { painter, print, printJson, printNotices } from "../output.js";
import { renderPacks, renderTrial } from "../render/rules.js";
import { shellWord, withProgress } from "../render/scan.js";
import { PACK_FLAG, scannerFor } from "../scanner-flags.js";

type Action = (invocation: Invocation, argument?: string) => Promise<ExitCode>;

const list: Action = async (invocation, name) => {
  const loaded = (await scannerFor(invocation)).packs;
  const packs = loaded.filter((pack) => (name ?? pack.name) === pack.name);
  if (packs.length === 0)
    throw usageError(
      `no pack "${name}" is loaded`,
      `Choose from ${loaded.map((pack) => pack.name).join(", ")}, or add it with --pack.`,
    );
  const rules = packs.flatMap((pack) =>
    pack.rules.map(({ id, severity, scope = "context", message, examples }) => ({
      id: fullRuleId(pack, { id }),
      pack: pack.name,
      severity,
      scope,
      message,
      examples,
    })),
  );
  if (invocation.json) printJson({ rules });
  else print(renderPacks(packs, painter("stdout")));
  return 0;
};

const create: Action = async (invocation, folder) => {
  if (!folder) throw usageError("rules new needs a folder", "For example: briefkit rules new my-pack");
  const directory = invocation.resolve(folder);
  const { name, files } = await scaffoldPack(directory, version);
  const path = relativePath(invocation.cwd, directory);
  if (invocation.json) printJson({ name, path, files });
  else
    print(
      `Created the pack ${name} in ${visible(path)}.\nWrite your rules in its pack.json, then: briefkit rules test ${shellWord(path)}`,
    );
  return 0;
};

const test: Action = async (invocation, name = ".") => {
  const { packs, homeDir } = await scannerFor(invocation);
  // Testing loads nothing into a session, so here a bare name may be a folder at hand.
  const isAtHand =
    isPackPath(name) ||
    (await createFiles({ root: invocation.cwd }).stat(`${name}/pack.json`, { origin: "user" })).ok;
  const loaded = isAtHand ? undefined : packs.find((each) => each.name === name);
  const pack = loaded ?? (await readPack(isAtHand ? invocation.resolve(name) : name, homeDir));
  const corpus = invocation.values("corpus").map(invocation.resolve);
  const trial = await withProgress((onProgress) =>
    tryPack(pack, corpus, { cwd: invocation.cwd, onProgress }),
  );
  printNotices(trial.notices);
  if (invocation.json) printJson(trial);
  else print(renderTrial(trial, painter("stdout")));
  return trial.ok ? 0 : 1;
};

const allow: Action = async (invocation, place) => {
  if (!place) throw usageError("rules allow needs a place", "For example: briefkit rules allow AGENTS.md:41");
  const [, file = place, line] = /^(.+?):(\d+)(?::\d+)?$/s.exec(place) ?? [];
  const allowFile = invocation.value("allow");
  const { list: saved, findings } = await allowAt(invocation.resolve(file), {
    cwd: invocation.cwd,
    scanner: await scannerFor(invocation),
    line: line === undefined ? undefined : Number(line),
    ruleId: invocation.value("rule"),
    allowFile: allowFile && invocation.resolve(allowFile),
  });
  const ids = [...new Set(findings.map((finding) => finding.ruleId))].join(", ");
  if (invocation.json) printJson({ list: relativePath(invocation.cwd, saved), allowed: findings });
  else
    print(
      visible(
        `Allowed ${ids} at ${file}:${findings[0]?.line}, until that line changes. Saved in ${allowFile ?? saved}.`,
      ),
    );
  return 0;
};

const ACTIONS: Readonly<Record<string, Action>> = { list, new: create, test, allow };

export const command: Command = {
  usage: [
    "rules list [PACK]",
    "rules new FOLDER",
    "rules test [PACK] [--corpus DIR]",
    "rules allow FILE:LINE",
  ],
  maxArgs: 2,
  flags: {
    pack: PACK_FLAG,
    corpus: { value: "DIR", help: "test: count false alarms in this folder of ordinary files" },
    rule: { value: "ID", help: "allow: only this rule's finding" },
    allow: { value: "FILE", help: "allow: add to this list, for scan --allow, and not to the home's" },
  },
  examples: [
    "rules list",
    "rules new my-pack",
    "rules test my-pack --corpus ~/notes",
    "rules allow AGENTS.md:41",
  ],
  run(invocation) {
    const [name = "list", argument] = invocation.args;
    const action = Object.hasOwn(ACTIONS, name) ? ACTIONS[name] : undefined;
    if (action) return action(invocation, argument);
    const near = suggest(name, Object.keys(ACTIONS));
    throw usageError(
      `unknown action "${name}"`,
      near ? `Did you mean ${near}?` : "Choose list, new, test or allow.",
    );
  },
};
