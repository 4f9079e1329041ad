import path from "node:path";
import { expandTilde } from "@briefkit/files";
import { formatCount, isRecord } from "@briefkit/text";
import { shellCommands } from "./shell-words.js";

export interface ToolCall {
  tool: string;
  /** The call's arguments, as an object or as JSON text. */
  args: unknown;
}

const DIRECTORY_KEYS = ["workdir", "cwd"];
const PATH_KEYS = ["path", "paths", "file_path", "filePath", "absolute_path", "dir_path", "notebook_path"];
const COMMAND_KEYS = ["command", "cmd"];
const CHANGES_DIRECTORY = ["cd", "pushd", "chdir"];
const MAX_PATHS = 500;
// No system opens a longer one.
const MAX_PATH_CHARS = 4096;
const MAX_COMMAND_CHARS = 1_000_000;
const MAX_SHELL_DEPTH = 3;

/** Hears of each limit that part of a call lies past, such as `500 paths`. */
type OnLimit = (limit: string) => void;

/** The absolute paths that a tool call may touch. They need not exist. */
export function touchedPaths({ args }: ToolCall, cwd: string, onLimit: OnLimit = () => {}): string[] {
  const fields = typeof args === "string" ? parseJson(args) : args;
  if (!isRecord(fields)) return [];
  const strings = (keys: string[]): string[] =>
    keys
      .flatMap((key) => fields[key])
      .filter((value) => typeof value === "string" && isPathLike(value)) as string[];

  const directories = strings(DIRECTORY_KEYS).map((directory) => resolveFrom(cwd, directory));
  const base = directories[0] ?? cwd;
  const named = strings(PATH_KEYS).map((file) => resolveFrom(base, file));
  const inCommands = COMMAND_KEYS.flatMap((key) => {
    const command = fields[key];
    if (typeof command === "string") return pathsInScript(command, base, 0, onLimit);
    return Array.isArray(command)
      ? pathsInCommands([command.filter((word) => typeof word === "string")], base, 0, onLimit)
      : [];
  });
  const paths = [...new Set([...directories, ...named, ...inCommands])];
  if (paths.length > MAX_PATHS) onLimit(`${MAX_PATHS} paths`);
  return paths.slice(0, MAX_PATHS);
}

function pathsInScript(script: string, start: string, depth: number, onLimit: OnLimit): string[] {
  if (depth > MAX_SHELL_DEPTH) {
    onLimit(`${MAX_SHELL_DEPTH} nested shells`);
    return [];
  }
  if (script.length > MAX_COMMAND_CHARS) onLimit(`${formatCount(MAX_COMMAND_CHARS)} characters of shell`);
  return pathsInCommands(shellCommands(script.slice(0, MAX_COMMAND_CHARS)), start, depth, onLimit);
}

function pathsInCommands(commands: string[][], start: string, depth: number, onLimit: OnLimit): string[] {
  const found = new Set<string>();
  const outer: string[] = [];
  let [base, previous] = [start, start];
  for (const [program = "", ...words] of commands) {
    if (base.length > MAX_PATH_CHARS) onLimit(`${formatCount(MAX_PATH_CHARS)} characters for a path`);
    if (found.size > MAX_PATHS || base.length > MAX_PATH_CHARS) break;
    const from = base;
    if (program === "(" || program === "pushd") outer.push(base);
    if (program === ")" || program === "popd") base = outer.pop() ?? base;
    if (program === "cd" && words[0] === "-") base = previous;
    if (CHANGES_DIRECTORY.includes(program)) previous = from;
    if (/[/\\]/.test(program) && isPathLike(program)) found.add(resolveFrom(from, program));
    const isShell = /(?:^|\/)(?:ba|z|da)?sh$/.test(program);
    for (const [index, word] of words.entries()) {
      if (found.size > MAX_PATHS) break;
      if (isShell && /^-[a-z]*c$/.test(words[index - 1] ?? "")) {
        for (const file of pathsInScript(word, from, depth + 1, onLimit)) found.add(file);
        continue;
      }
      const value = word.replace(/^(?:--?[\w-]+|[A-Z_]+)=/, "").replace(/^\$(?:PWD|\{PWD\})(?=\/|$)/, ".");
      if (value.startsWith("-") || !isPathLike(value)) continue;
      // `main.py:12` and `test_a.py::test_b` name a place inside a file.
      const file = resolveFrom(from, value.replace(/(?<=\.\w{1,8}):(?::\w.*|\d[\d:-]*)$/, ""));
      found.add(file);
      if (CHANGES_DIRECTORY.includes(program)) base = file;
    }
  }
  return [...found];
}

function isPathLike(text: string): boolean {
  return text !== "" && text.length <= MAX_PATH_CHARS && !/[\0\n]|:\/\//.test(text);
}

function resolveFrom(base: string, file: string): string {
  return path.resolve(base, expandTilde(file.replaceAll("\\", "/")));
}

function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}
