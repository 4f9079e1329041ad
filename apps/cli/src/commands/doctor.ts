import { diagnose, fixProblems, listChecks, type Problem } from "@briefkit/doctor";
import { type Located, toAnnotations, toSarif } from "@briefkit/doctor/internal";
import { version } from "../../package.json";
import type { Command } from "../command.js";
import { painter, print, printJson, printNotices, write } from "../output.js";
import { renderChanges, renderProblems } from "../render/doctor.js";
import { table } from "../render/table.js";

export const command: Command = {
  usage: ["doctor [dir] [flags]"],
  maxArgs: 1,
  flags: {
    fix: { help: "Apply the fixes that lose no text, and show the diff" },
    disable: { value: "CHECK", help: "Switch off checks: repeat it, or separate names by commas" },
    format: {
      value: "FORMAT",
      choices: ["text", "json", "sarif", "github"],
      help: "How to print the problems",
    },
    list: { help: "List the checks" },
  },
  examples: ["doctor", "doctor --fix", "doctor --disable too-long,tutorial --format sarif"],
  async run(invocation) {
    const format = invocation.json ? "json" : (invocation.value("format") ?? "text");
    if (invocation.has("list")) {
      if (format === "json") printJson({ checks: listChecks() });
      else print(table(listChecks().map(({ name, severity, description }) => [name, severity, description])));
      return 0;
    }
    const options = {
      ...invocation.sessionOptions,
      cwd: invocation.resolve(invocation.args[0] ?? "."),
      disable: invocation.values("disable").flatMap((names) => names.split(/[,\s]+/).filter(Boolean)),
    };
    const repair = invocation.has("fix") ? await fixProblems(options) : undefined;
    const diagnosis = repair ?? (await diagnose(options));
    const { problems, notices } = diagnosis;
    if (format === "json") printJson({ problems, changes: repair?.changes, notices });
    else {
      const stream = format === "text" ? "stdout" : "stderr";
      if (repair) write(stream, `${renderChanges(repair.changes, painter(stream))}\n`);
      printNotices(notices);
      if (format === "sarif") printJson(toSarif(problems.map(located), rules(), version));
      else if (format === "github") write("stdout", toAnnotations(problems.map(located)));
      else print(renderProblems(diagnosis, painter("stdout")));
    }
    return problems.some(({ severity }) => severity !== "info") ? 1 : 0;
  },
};

function rules(): { id: string; description: string }[] {
  return listChecks().map(({ name, description }) => ({ id: name, description }));
}

function located({ check, severity, path, line, message, fix }: Problem): Located {
  return {
    ruleId: check,
    level: severity === "info" ? "note" : severity,
    path,
    line,
    message: `${message}. ${fix}`,
  };
}
