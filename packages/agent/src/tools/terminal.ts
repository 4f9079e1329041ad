import { stripVTControlCharacters } from "node:util";
import { relativePath } from "@briefkit/files";
import { BriefkitError, countChars, formatCount, headChars, plural, tailChars } from "@briefkit/text";
import type { Tool } from "ai";
import { defineTool, fromCwd, refused, requireApproval, type Workplace } from "./define.js";
import { runShell } from "./shell.js";

const DEFAULT_SECONDS = 120;
const MAX_SECONDS = 600;
// Errors come last, so the end gets the most.
const HEAD_SHARE = 0.4;

export function terminal(place: Workplace): Tool {
  const { session, signal, secrets } = place;
  return defineTool({
    description: `Run a ${process.platform === "win32" ? "cmd.exe" : "shell"} command. It gets no input, and nothing outlives it. The user is asked first.`,
    properties: {
      command: { type: "string" },
      workdir: { type: "string" },
      timeout: {
        type: "integer",
        description: `Seconds. Default ${DEFAULT_SECONDS}, at most ${MAX_SECONDS}.`,
      },
    },
    required: ["command"],
    async run({ command, workdir, timeout }) {
      if (command.trim() === "") throw new BriefkitError("invalid-argument", "command is empty");
      const folder = await session.files.stat(fromCwd(place, workdir || "."), { signal });
      if (!folder.ok) throw refused(folder, workdir || ".");
      if (folder.kind !== "directory")
        throw new BriefkitError("not-directory", "is not a directory", { path: workdir });
      const where =
        folder.realPath === session.cwd ? "" : ` in ${relativePath(session.cwd, folder.realPath)}`;
      // Its start may have scrolled out of sight.
      const lines = command.split("\n").length;
      const size =
        lines > 1 || command.length > 400
          ? ` (${plural(lines, "line")}, ${plural(countChars(command), "character")})`
          : "";
      await requireApproval(place, {
        tool: "terminal",
        question: `Run this command${size}${where}?`,
        detail: command,
      });

      const seconds = Math.min(timeout || DEFAULT_SECONDS, MAX_SECONDS);
      const ran = await runShell(command, {
        cwd: folder.realPath,
        env: secrets.environment,
        seconds,
        signal,
      });
      const output = cut(
        secrets.blank(stripVTControlCharacters(ran.output)),
        ran.charsLeftOut,
        place.maxChars(),
      );
      if (ran.failure) throw new BriefkitError("command-failed", `${ran.failure}\n${output}`.trimEnd());
      return output.trimEnd() || "[It succeeded, with no output.]";
    },
  });
}

function cut(text: string, charsLeftOut: number, maxChars: number): string {
  const over = countChars(text) - maxChars;
  if (over <= 0 && charsLeftOut === 0) return text;
  const head = headChars(text, Math.floor(maxChars * HEAD_SHARE));
  const tail = tailChars(text.slice(head.length), Math.ceil(maxChars * (1 - HEAD_SHARE)));
  const missing = formatCount(Math.max(0, over) + charsLeftOut);
  return `${head}\n[...${missing} characters of output left out. Filter it, or send it to a file.]\n${tail}`;
}
