import type { Document } from "./documents.js";

// A report gives these only in words, so this is the one place that reads them.
const HIDDEN_BY = /^is hidden by (.+?)(?:, and arrives only as a hint .*)?$/s;
const NEAR_NAME =
  /^has a name that is not read; the right one is (\S+)$|^is not read: rules in \S+ are named (\S+)$/;
const DOCUMENTATION = /^is taken for documentation/;

/** The path of the file that loads in place of this one, where text is lost by that. */
export function winnerOver({ report }: Document): string | undefined {
  return report?.status === "shadowed" && report.fix ? HIDDEN_BY.exec(report.reason)?.[1] : undefined;
}

/** The name that a file needs in order to be read, such as `AGENTS.md` or `*.mdc`. */
export function rightNameOf({ report }: Document): string | undefined {
  const match = report?.status === "unsupported" ? NEAR_NAME.exec(report.reason) : null;
  return match?.[1] ?? match?.[2];
}

export function isDocumentation({ report }: Document): boolean {
  return report?.status === "unsupported" && DOCUMENTATION.test(report.reason);
}

/** Whether briefkit sends it to the model, at start-up or later. */
export function arrives({ report }: Document): boolean {
  return report?.status === "loaded" || report?.status === "truncated" || report?.status === "deferred";
}
