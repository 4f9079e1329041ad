// Not a timing: what doctor reports over the projects of the corpus, and each dead path for a reader to judge.
import { diagnose } from "@briefkit/doctor";
import { corpusProjects } from "../corpus-projects.mjs";
import { scratchTree } from "../measure.mjs";

export const needsCorpus = true;

export async function run({ corpus }) {
  const home = scratchTree();
  const counts = {};
  const failing = [];
  for (const { repo, cwd } of corpusProjects(corpus)) {
    const { problems } = await diagnose({ cwd, home, env: { HOME: home } });
    for (const { check, severity, path: file, line, message } of problems) {
      counts[check] ??= { error: 0, warning: 0, info: 0 };
      counts[check][severity]++;
      if (check === "dead-path") console.log(`${repo}  ${file}:${line}  ${message}`);
    }
    failing.push(problems.filter(({ severity }) => severity !== "info").length);
  }
  console.table(counts);
  const median = failing.sort((a, b) => a - b)[failing.length >> 1];
  console.log(`${failing.length} projects; the median has ${median} errors and warnings (target: at most 5)`);
}
