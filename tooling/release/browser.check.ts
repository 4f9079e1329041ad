import path from "node:path";
import { link, makeTree } from "@briefkit/testing";
import { build } from "esbuild";
import { chromium } from "playwright-core";
import { expect, onTestFinished, test } from "vitest";
import { PORTABLE, root, workspacePackages } from "../checks/packages.mjs";
import { readmeExamples } from "../testing/readme.js";
import { run } from "./run.js";

const packages = workspacePackages();
const portable = packages.filter(({ name }) => PORTABLE.test(name));

// Node and the browser print objects differently, so both sides print JSON.
const CAPTURE = "const lines = []; console.log = (...values) => lines.push(JSON.stringify(values));";

test.each(portable)(
  "the README example of $name gives the same in a browser's worker as in Node",
  async ({ dir }) => {
    const project = makeTree(
      Object.fromEntries(packages.map((found) => [`node_modules/${found.manifest.name}`, link(found.dir)])),
    );
    const [{ code }] = readmeExamples(path.join(dir, "README.md"));
    const { outputFiles } = await build({
      stdin: { contents: code, resolveDir: project },
      bundle: true,
      format: "esm",
      write: false,
    });
    const program = `${CAPTURE}\nawait (async () => { ${outputFiles[0].text} })();`;

    const executablePath = run(root, "sh", "-c", "command -v chromium || command -v google-chrome").trim();
    const browser = await chromium.launch({ executablePath, args: ["--disable-background-networking"] });
    onTestFinished(() => browser.close());
    const page = await browser.newPage();
    const inBrowser = await page.evaluate(
      (source) =>
        new Promise((resolve, reject) => {
          const worker = new Worker(URL.createObjectURL(new Blob([source], { type: "text/javascript" })));
          worker.onmessage = ({ data }) => resolve(data);
          worker.onerror = ({ message }) => reject(new Error(message));
        }),
      `(async () => { ${program} return lines; })().then(postMessage, (error) => postMessage(String(error)));`,
    );
    const script = makeTree({ "example.mjs": `${program} process.stdout.write(JSON.stringify(lines));` });
    expect(inBrowser).toEqual(JSON.parse(run(script, process.execPath, "example.mjs")));
    expect(inBrowser).not.toEqual([]);
  },
);
