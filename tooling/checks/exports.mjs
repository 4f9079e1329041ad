// Compares each public package's built types with its committed report. --write updates the reports.
import fs from "node:fs";
import path from "node:path";
import ts from "typescript";
import { root, workspacePackages } from "./packages.mjs";

const reportsDir = path.join(root, "tooling/api-reports");
const printer = ts.createPrinter({ removeComments: true, newLine: ts.NewLineKind.LineFeed });

function reportOf(dir) {
  const types = fs.readFileSync(path.join(dir, "dist/index.d.ts"), "utf8");
  const source = ts.createSourceFile("index.d.ts", types, ts.ScriptTarget.Latest);
  // Sorted, so that moving code between files is no change.
  const statements = source.statements.map((node) =>
    printer.printNode(ts.EmitHint.Unspecified, node, source),
  );
  return `${statements.sort().join("\n")}\n`;
}

const libraries = workspacePackages().filter(({ manifest }) => manifest.exports && !manifest.private);
const changed = libraries.filter(({ name, dir }) => {
  const file = path.join(reportsDir, `${name}.txt`);
  const report = reportOf(dir);
  if (process.argv.includes("--write")) {
    fs.mkdirSync(reportsDir, { recursive: true });
    fs.writeFileSync(file, report);
  }
  return !fs.existsSync(file) || fs.readFileSync(file, "utf8") !== report;
});

for (const { name } of changed)
  console.log(`The exports of ${name} differ from tooling/api-reports/${name}.txt.`);
if (changed.length === 0) console.log(`The exports of ${libraries.length} packages match their reports.`);
else console.log("An export is a promise. If the change is meant, run `npm run fix` and commit the report.");
process.exitCode = changed.length > 0 ? 1 : 0;
