import { isRecord } from "@briefkit/text";
import { oneLine } from "./excerpt.js";
import type { CallPart } from "./message.js";

const PATH_FIELDS = [
  "path",
  "file_path",
  "filePath",
  "filepath",
  "file",
  "filename",
  "target_file",
  "notebook_path",
  "absolute_path",
  "relative_path",
  "file_name",
  "fileName",
];
const NAMES_A_PATH = /path|file/i;
const COMMAND_FIELDS = ["command", "cmd"];
const CHANGES_FILE = /write|edit|create|replace|patch|insert|append|delete|remove|move|rename|save/i;
const READS_FILE = /read|view|open|cat\b/i;
const LOOKS_ONLY =
  /(?:^|_|web)(?:get|list|search|find|read|view|look|fetch|query|grep|glob|show|think|calculate|ls$)/i;
const LOOKING_COMMAND = /^(?:cat|ls|grep|rg|find|head|tail|wc|pwd|sed -n|git (?:status|diff|log|show))\b/;
const PUBLISHES =
  /\b(?:git (?:commit|push|tag|merge|rebase|reset)|publish|deploy|migrate|gh \w+ (?:create|merge))\b/;
const OLD_FIELDS = ["old_string", "old_str", "oldText", "oldString"];
const NEW_FIELDS = ["new_string", "new_str", "newText", "newString"];
const LEADING_CD = /^cd \S+ && /;
const PATCHED_FILE = /^(?:\*\*\* (?:Update|Add|Delete) File: |\+\+\+ b\/)(.+)$/gm;
// A redirection, `tee` or `rm` that names a file with an extension.
const SHELL_WRITE = /(?:\s>>?|\btee(?: -a)? |\brm(?: -\w+)? ) ?([\w~./-]+\.\w+)(?=\s|$)/g;
const VALUE_CHARS = 60;
const EDIT_CHARS = 90;
const LINE_CHARS = 160;

/** What a call did, as far as its name and arguments tell. */
export interface Action {
  /** The call on one line. */
  line: string;
  /** Every text among its arguments, and the names of the tool and its arguments. */
  texts: string[];
  names: string[];
  reads: string[];
  changes: string[];
  /** Whether it is all about one file, so that the list of files covers it. */
  isFileTool: boolean;
}

export function actionOf(call: CallPart): Action {
  const input = call.input ?? parseArguments(call.text);
  const fields = isRecord(input) ? input : { input };
  const texts: string[] = [];
  const names = [call.name];
  collectTexts(input, texts, names);
  const name = oneLine(call.name, VALUE_CHARS);
  const path = firstText(fields, PATH_FIELDS);
  const command = firstText(fields, COMMAND_FIELDS);
  if (path !== undefined) {
    // An editor tool says in `command` whether it views or changes.
    const verb = command !== undefined && command.length < 20 ? command : name;
    const changes = CHANGES_FILE.test(verb) ? [path] : [];
    const reads = changes.length === 0 && READS_FILE.test(verb) ? [path] : [];
    if (changes.length + reads.length > 0) {
      const line = `${oneLine(verb, VALUE_CHARS)} ${oneLine(path, LINE_CHARS)}${describeEdit(fields)}`;
      return { line, texts, names, reads, changes, isFileTool: true };
    }
  }
  const changes = /patch/i.test(`${name} ${command?.slice(0, 40)}`)
    ? named(texts.join("\n"), PATCHED_FILE)
    : [];
  if (command === undefined) {
    const line = oneLine(`${name}(${describeFields(fields)})`, LINE_CHARS);
    return { line, texts, names, reads: [], changes, isFileTool: false };
  }
  const shown = oneLine(command, LINE_CHARS);
  const written = [...changes, ...named(command.split("\n", 1)[0] ?? "", SHELL_WRITE)];
  return { line: `$ ${shown}`, texts, names, reads: [], changes: written, isFileTool: false };
}

/** Whether a call's result is a file's text. Most calls can be ruled out without parsing their arguments. */
export function readsFile(call: CallPart): boolean {
  return NAMES_A_PATH.test(call.text) && actionOf(call).reads.length > 0;
}

/** How much it matters that the call on this line is not made twice: 0 for a look, 2 for an act that lasts. */
export function weightOf(line: string): number {
  if (line.startsWith("$ ")) {
    if (PUBLISHES.test(line)) return 2;
    return LOOKING_COMMAND.test(line.slice(2).replace(LEADING_CD, "")) && !line.includes(" > ") ? 0 : 1;
  }
  const [name = ""] = line.split(/[( ]/, 1);
  if (LOOKS_ONLY.test(name)) return 0;
  return line[name.length] === "(" ? 2 : 1;
}

/** An edit, by the first line that it brought in. */
function describeEdit(fields: Record<string, unknown>): string {
  const [before, after] = [firstText(fields, OLD_FIELDS) ?? "", firstText(fields, NEW_FIELDS)];
  if (after === undefined) return "";
  let same = 0;
  while (same < after.length && after.charCodeAt(same) === before.charCodeAt(same)) same++;
  const added = oneLine(after.slice(after.lastIndexOf("\n", same - 1) + 1), EDIT_CHARS);
  return added && ` to have "${added}"`;
}

function parseArguments(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return text;
  }
}

function firstText(fields: Record<string, unknown>, names: readonly string[]): string | undefined {
  for (const name of names) {
    const value = fields[name];
    if (typeof value === "string" && value !== "") return value;
    if (Array.isArray(value) && names === COMMAND_FIELDS)
      return value.filter((w) => typeof w === "string").join(" ");
  }
  return undefined;
}

function named(text: string, pattern: RegExp): string[] {
  return text.search(pattern) < 0 ? [] : Array.from(text.matchAll(pattern), (match) => match[1] ?? "");
}

/** Without recursion, since arguments can be nested to any depth. */
function collectTexts(input: unknown, texts: string[], names?: string[]): void {
  const pending = [input];
  const seen = new Set<object>();
  while (pending.length > 0) {
    const value = pending.pop();
    if (typeof value === "string" || typeof value === "number") texts.push(String(value));
    else if (typeof value === "object" && value !== null && !seen.has(value)) {
      seen.add(value);
      for (const [name, inner] of Object.entries(value).reverse()) {
        names?.push(name);
        pending.push(inner);
      }
    }
  }
}

/** Arguments that hold no text. The engine can parse deeper data than it can write. */
function asJson(value: unknown): string {
  try {
    return JSON.stringify(value) ?? "";
  } catch {
    return "…";
  }
}

function describeFields(fields: Record<string, unknown>): string {
  const described = Object.entries(fields).map(([name, value]) => {
    const texts: string[] = [];
    collectTexts(value, texts);
    return `${name}=${oneLine(texts.length > 0 ? texts.join(" ") : asJson(value), VALUE_CHARS)}`;
  });
  return described.join(", ");
}
