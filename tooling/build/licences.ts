import fs from "node:fs";
import path from "node:path";

/** The licence of each third-party package that esbuild put into a bundle. */
export function bundledLicences({ inputs }: { inputs: object }): string {
  const folders = Object.keys(inputs).flatMap(
    (file) => /^.*node_modules\/(?:@[^/]+\/)?[^/]+/.exec(file) ?? [],
  );
  const sections = [...new Set(folders)].map((folder) => {
    const { name, version, license } = JSON.parse(fs.readFileSync(path.join(folder, "package.json"), "utf8"));
    const file = fs.readdirSync(folder).find((entry) => /^licen[cs]e/i.test(entry));
    return `${name} ${version} (${license})\n\n${file ? fs.readFileSync(path.join(folder, file), "utf8") : ""}`.trim();
  });
  return `${sections.sort().join(`\n\n${"-".repeat(72)}\n\n`)}\n`;
}
