import { BriefkitError, lineAt, messageOf } from "@briefkit/text";

/** Parses a file's JSON. The error has `code`, and names the file and line. */
export function parseJson(text: string, path: string, code: string): unknown {
  try {
    return JSON.parse(text);
  } catch (cause) {
    const [, reason, position] =
      /^(.*?)(?: in JSON at position (\d+)|, ["'.]|$)/s.exec(messageOf(cause)) ?? [];
    const line = position === undefined ? undefined : lineAt(text, Number(position));
    throw new BriefkitError(code, `is not valid JSON: ${reason}`, { path, line, cause });
  }
}
