import {
  type Located,
  type ScannedFile,
  scanPaths,
  scanText,
  toAnnotations,
  toSarif,
} from "@briefkit/doctor/internal";
import type { RulePack } from "@briefkit/scanner";
import { fullRuleId } from "@briefkit/scanner/internal";
import type { Notice } from "@briefkit/text";
import { version } from "../../package.json";
import { type Command, type Invocation, usageError } from "../command.js";
import { readInput } from "../input.js";
import { painter, print, printJson, printNotices, write } from "../output.js";
import { renderScan, shellWord, withProgress } from "../render/scan.js";
import { PACK_FLAG, scannerFor } from "../scanner-flags.js";
import { expectShortRun } from "../short-run.js";

export const command: Command = {
  usage: ["scan [PATH...]"],
  maxArgs: Number.POSITIVE_INFINITY,
  flags: {
    scope: { value: "SCOPE", choices: ["context", "strict"], help: "strict adds the rules for stored text" },
    pack: PACK_FLAG,
    "fail-on": {
      value: "LEVEL",
      choices: ["block", "warn"],
      help: "What makes it exit with 1. Default: block",
    },
    allow: { value: "FILE", help: "An allow list, as rules allow --allow FILE writes it" },
    format: { value: "FORMAT", choices: ["text", "json", "sarif", "github"], help: "Default: text" },
  },
  examples: [
    "scan",
    "scan notes.txt --scope strict",
    "scan --format sarif > briefkit.sarif",
    "scan - < page.md",
  ],
  async run(invocation) {
    expectShortRun();
    const format = invocation.value("format") ?? (invocation.json ? "json" : "text");
    if (invocation.json && format !== "json" && format !== "sarif") {
      throw usageError(`--json and --format ${format} can't be used together`);
    }
    const allow = invocation.value("allow");
    const { check, packs, readTimeoutMs } = await scannerFor(invocation, allow && invocation.resolve(allow));
    const scope = invocation.value("scope") === "strict" ? "strict" : "context";
    const names = invocation.args.length > 0 ? invocation.args : ["."];
    const paths = names.filter((name) => name !== "-").map(invocation.resolve);
    const { files, notices } = await withProgress((onProgress) =>
      scanPaths(paths, { cwd: invocation.cwd, check, scope, timeoutMs: readTimeoutMs, onProgress }),
    );
    if (names.includes("-")) files.unshift(scanText(await readInput(invocation, "-"), "-", { check, scope }));

    printNotices(notices);
    printReport(format, { files, notices, packs }, invocation);
    if (notices.some((notice) => notice.level === "error")) return 2;
    const failing = invocation.value("fail-on") === "warn" ? ["block", "warn"] : ["block"];
    return files.some((file) => failing.includes(file.verdict)) ? 1 : 0;
  },
};

function printReport(
  format: string,
  { files, notices, packs }: { files: ScannedFile[]; notices: Notice[]; packs: RulePack[] },
  invocation: Invocation,
): void {
  if (format === "json") {
    const plain = files.map((file) => ({
      ...file,
      findings: file.findings.map(({ excerpt: _, ...finding }) => finding),
    }));
    printJson({ files: plain, notices });
  } else if (format === "sarif") {
    const rules = packs.flatMap((pack) =>
      pack.rules.map((rule) => ({ id: fullRuleId(pack, rule), description: rule.message })),
    );
    printJson(toSarif(locate(files), rules, version));
  } else if (format === "github") write("stdout", toAnnotations(locate(files)));
  else if (files.length > 0 || notices.length === 0) {
    const repeated = ["pack", "allow"].flatMap((flag) =>
      invocation.values(flag).map((value) => ` --${flag} ${shellWord(value)}`),
    );
    print(renderScan(files, painter("stdout"), repeated.join("")));
  }
}

function locate(files: readonly ScannedFile[]): Located[] {
  return files.flatMap(({ path, findings }) =>
    findings.map(
      (finding): Located => ({ ...finding, path, level: finding.severity === "block" ? "error" : "warning" }),
    ),
  );
}
