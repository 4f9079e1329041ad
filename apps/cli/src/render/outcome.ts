import { isAbsolute } from "node:path";
import { relativePath } from "@briefkit/files";
import type { BriefkitError, Notice } from "@briefkit/text";
import type { ExitCode, Invocation } from "../command.js";
import { print, printJson, printNotices } from "../output.js";

/** Prints what a command on the home did: as text, or as one JSON value with its notices. */
export function showOutcome(
  { json, cwd }: Invocation,
  text: string,
  data: object,
  notices: readonly Notice[] = [],
): ExitCode {
  if (json) printJson({ ...data, notices: notices.map((notice) => relativeTo(cwd, notice)) });
  else print(text);
  printNotices(notices);
  return 0;
}

/** A request that was understood and turned down exits with 1, where other errors exit with 2. */
export function showRefusal(
  { json, cwd }: Invocation,
  { code, reason, path, line, fix }: BriefkitError,
): ExitCode {
  const notice: Notice = { level: "error", code, message: reason, path, line, fix };
  printNotices([notice]);
  if (json) printJson({ error: relativeTo(cwd, notice) }, 0);
  return 1;
}

function relativeTo(cwd: string, notice: Notice): Notice {
  return notice.path && isAbsolute(notice.path)
    ? { ...notice, path: relativePath(cwd, notice.path) }
    : notice;
}
