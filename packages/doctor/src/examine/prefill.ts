import { relativePath } from "@briefkit/files";
import type { Session } from "@briefkit/session";
import { isRecord, messageOf, type Notice } from "@briefkit/text";
import type { Document } from "./documents.js";
import { readLines } from "./lines.js";
import { withoutSecrets } from "./secrets.js";

const JSON_STRING = /"(?:[^"\\]|\\.)*"/g;

/** The user's prefill messages as one document, whose lines are numbered as in the JSON file. */
export async function readPrefill(
  { cwd, files, settings, check }: Session,
  signal?: AbortSignal,
): Promise<{ documents: Document[]; notices: Notice[] }> {
  if (!settings.prefillMessagesFile) return { documents: [], notices: [] };
  const path = relativePath(cwd, settings.prefillMessagesFile);
  const refused = (message: string): { documents: Document[]; notices: Notice[] } => {
    const fix = "Correct the file, or prefill_messages_file in config.yaml.";
    return { documents: [], notices: [{ level: "warning", code: "unreadable", path, message, fix }] };
  };
  const read = await files.readText(settings.prefillMessagesFile, { origin: "user", signal });
  if (!read.ok) return refused(read.reason);
  const { text, realPath } = read;
  let said: Set<string>;
  try {
    said = new Set(textsOf(JSON.parse(text)));
  } catch (error) {
    // The parser's message quotes the file, which may hold a key.
    return refused(`is not valid JSON${/ at position \d+/.exec(messageOf(error))?.[0] ?? ""}`);
  }
  const lines = text.split("\n").flatMap((row, index) =>
    [...row.matchAll(JSON_STRING)]
      .map(([literal]) => JSON.parse(literal) as string)
      .filter((value) => said.has(value))
      .map((value) => withoutSecrets(value, check(value, { scope: "context", path }).findings))
      .flatMap((value) => readLines(value).map((line) => ({ ...line, number: index + 1 }))),
  );
  const directory = cwd === files.root ? "" : relativePath(files.root, cwd);
  const scan = check(text, { scope: "context", path });
  return {
    documents: [{ path, file: "", directory, role: "prefill", text, lines, realPath, scan }],
    notices: [],
  };
}

function textsOf(value: unknown): string[] {
  if (typeof value === "string") return [value];
  if (Array.isArray(value)) return value.flatMap(textsOf);
  return isRecord(value) ? textsOf(value.content ?? value.text ?? value.messages) : [];
}
