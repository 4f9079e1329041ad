// Not a timing: every project of the corpus must build, twice the same, with a status for each instruction file.
import path from "node:path";
import { createSession } from "@briefkit/session";
import { corpusProjects } from "../corpus-projects.mjs";
import { scratchTree } from "../measure.mjs";

export const needsCorpus = true;

const OWN_FILE =
  /(?:^|\/)(?:AGENTS\.md|AGENTS\.override\.md|CLAUDE\.md|\.hermes\.md|HERMES\.md|\.cursorrules|\.cursor\/rules\/.*\.mdc)$/;
const ARRIVES = ["loaded", "truncated", "blocked"];

export async function run({ corpus }) {
  const home = scratchTree();
  const totals = { projects: 0, files: 0, nested: 0 };
  const faults = [];
  for (const { repo, cwd, paths } of corpusProjects(corpus)) {
    const fault = (message) => faults.push(`${repo}: ${message}`);

    const deepest = paths.reduce((best, file) =>
      file.split("/").length > best.split("/").length ? file : best,
    );
    for (const directory of [cwd, path.join(cwd, path.dirname(deepest))]) {
      const [first, second] = [
        await createSession({ cwd: directory, home }),
        await createSession({ cwd: directory, home }),
      ];
      if (first.systemPrompt !== second.systemPrompt) fault("two builds differ");
    }

    const session = await createSession({ cwd, home, nested: true });
    const statuses = new Map(session.report.files.map((file) => [file.path, file.status]));
    const own = paths.filter((file) => OWN_FILE.test(file));
    for (const file of own) if (!statuses.has(file)) fault(`${file} has no status`);

    const owed = own.filter((file) => statuses.get(file) === "deferred" && !file.endsWith(".mdc"));
    const heard = await touchEveryDirectory(session, paths);
    for (const file of owed) if (!heard.some((entry) => entry.path === file)) fault(`${file} never arrives`);
    const arrivals = heard.filter(({ status }) => ARRIVES.includes(status)).map((entry) => entry.path);
    if (new Set(arrivals).size < arrivals.length) fault("a hint arrives twice");
    Object.assign(totals, {
      projects: totals.projects + 1,
      files: totals.files + own.length,
      nested: totals.nested + owed.length,
    });
  }
  console.log(
    `${totals.projects} projects, ${totals.files} instruction files, ${totals.nested} of them hints: ${faults.length} faults`,
  );
  for (const fault of faults) console.log(`  ${fault}`);
  if (faults.length > 0) process.exitCode = 1;
}

async function touchEveryDirectory(session, paths) {
  const heard = [];
  for (const file of new Map(paths.map((each) => [path.dirname(each), each])).values()) {
    const { files } = await session.hintsFor(
      { tool: "read_file", args: { path: file } },
      { maxChars: 10_000_000 },
    );
    heard.push(...files);
  }
  return heard;
}
