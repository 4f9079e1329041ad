// Usage: npm run bench -- [NAME...] [--corpus DIR]. Each benchmark is a file in suites/.
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { parseArgs } from "node:util";

const { values, positionals } = parseArgs({
  options: { corpus: { type: "string" } },
  allowPositionals: true,
});
const known = fs.readdirSync(new URL("suites", import.meta.url)).map((file) => path.parse(file).name);
const unknown = positionals.find((name) => !known.includes(name));
if (unknown) {
  console.error(`There is no benchmark "${unknown}". Choose from: ${known.join(", ")}`);
  process.exit(2);
}

console.log(`Node ${process.version}, ${os.availableParallelism()} cores of ${os.cpus()[0]?.model}`);
for (const name of positionals.length > 0 ? positionals : known) {
  const suite = await import(`./suites/${name}.mjs`);
  console.log(`\n## ${name}`);
  if (suite.needsCorpus && !values.corpus) console.log("Skipped: it needs --corpus DIR.");
  else await suite.run({ corpus: values.corpus && path.resolve(values.corpus) });
}
