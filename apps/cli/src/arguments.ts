import { resolve } from "node:path";
import { expandTilde } from "@briefkit/files";
import { BriefkitError, suggest } from "@briefkit/text";
import { type Flag, type Invocation, usageError } from "./command.js";

export const SHARED_FLAGS: Readonly<Record<string, Flag>> = {
  cwd: { short: "C", value: "DIR", help: "Work in this directory" },
  home: { value: "DIR", help: "Use this home instead of HERMES_HOME or ~/.hermes" },
  profile: { short: "p", value: "NAME", help: "Use this profile" },
  "context-length": { value: "N", help: "The model's window in tokens" },
  merge: { help: "Load every kind of instruction file, not only the first" },
  json: { help: "Print JSON" },
  help: { short: "h", help: "Show help" },
};

export interface Words {
  args: string[];
  given: Map<string, string[]>;
}

const FLAG_WORD = /^--([a-zA-Z][\w-]*)(?:=(.*))?$|^-([a-zA-Z])=?(\S+)?$/s;

/**
 * Sorts words into flags and arguments. Unlike `util.parseArgs`, it takes `- a bullet` as text,
 * and `--ephemeral "-x"` as a value. With `untilArgument` the first argument ends the flags.
 */
export function readWords(
  words: readonly string[],
  flags: Readonly<Record<string, Flag>>,
  { untilArgument = false }: { untilArgument?: boolean } = {},
): Words {
  const args: string[] = [];
  const given = new Map<string, string[]>();
  for (let index = 0; index < words.length; index++) {
    const word = words[index] ?? "";
    if (word === "--") return { args: [...args, ...words.slice(index + 1)], given };
    const match = FLAG_WORD.exec(word);
    if (!match) {
      if (untilArgument) return { args: words.slice(index), given };
      args.push(word);
      continue;
    }
    const [name, flag] = findFlag(flags, match[1], match[3]);
    const attached = match[2] ?? match[4];
    if (!flag.value && attached !== undefined) throw usageError(`--${name} takes no value`);
    const value = flag.value ? (attached ?? words[++index]) : "";
    if (value === undefined) throw usageError(`${word} needs a value: ${word} ${flag.value}`);
    if (flag.choices && !flag.choices.includes(value)) {
      throw usageError(`--${name} cannot be "${value}"`, `Choose from: ${flag.choices.join(", ")}`);
    }
    given.set(name, [...(given.get(name) ?? []), value]);
  }
  return { args, given };
}

function findFlag(flags: Readonly<Record<string, Flag>>, long?: string, short?: string): [string, Flag] {
  const found = Object.entries(flags).find(([name, flag]) => (long ? name === long : flag.short === short));
  if (found) return found;
  const near = long && suggest(long, Object.keys(flags));
  const fix = near ? `Did you mean --${near}?` : "See --help. Put -- before text that starts with a dash.";
  throw usageError(`unknown flag ${long ? `--${long}` : `-${short}`}`, fix);
}

export function toInvocation({ args, given }: Words): Invocation {
  const value = (flag: string): string | undefined => given.get(flag)?.at(-1);
  const cwd = absolute(value("cwd") ?? ".");
  const home = value("home");
  return {
    args,
    cwd,
    json: given.has("json"),
    sessionOptions: {
      cwd,
      home: home ? absolute(home) : undefined,
      profile: value("profile"),
      contextLength: readWindow(value("context-length")),
      merge: given.has("merge") || undefined,
    },
    has: (flag) => given.has(flag),
    value,
    values: (flag) => given.get(flag) ?? [],
    resolve: (path) => resolve(cwd, expandTilde(path)),
  };
}

function absolute(path: string): string {
  try {
    return resolve(expandTilde(path));
  } catch (cause) {
    const fix = "Change to a directory that exists, or give -C an absolute path.";
    throw new BriefkitError("no-directory", "the working directory no longer exists", { fix, cause });
  }
}

function readWindow(text: string | undefined): number | undefined {
  if (text === undefined) return undefined;
  const tokens = /^\d[\d,_]*$/.test(text) ? Number(text.replace(/[,_]/g, "")) : 0;
  if (tokens > 0 && Number.isSafeInteger(tokens)) return tokens;
  throw usageError(`--context-length must be a whole number of tokens above 0, not "${text}"`);
}
