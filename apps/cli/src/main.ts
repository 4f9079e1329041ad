import { isAbsolute } from "node:path";
import { relativePath } from "@briefkit/files";
import { BriefkitError, messageOf, type Notice, suggest } from "@briefkit/text";
import { version } from "../package.json";
import { readWords, SHARED_FLAGS, toInvocation } from "./arguments.js";
import { type ExitCode, usageError } from "./command.js";
import { COMMANDS } from "./commands.js";
import { print, printJson, printNotices } from "./output.js";

const LEADING_FLAGS = { ...SHARED_FLAGS, version: { short: "V", help: "Show the version" } };

export async function main(words: string[]): Promise<ExitCode> {
  const cwd: { value?: string } = {};
  try {
    return await dispatch(words, cwd);
  } catch (error) {
    const notice = toNotice(error);
    printNotices([notice]);
    // To an agent, exit code 2 from a hook means "block the prompt".
    if (isHookCall(words)) return 0;
    if (words.includes("--json") && notice.code !== "output")
      printJson({ error: fromWorkingDirectory(notice, cwd.value) }, 0);
    return 2;
  }
}

async function dispatch(words: string[], cwd: { value?: string }): Promise<ExitCode> {
  const leading = readWords(words, LEADING_FLAGS, { untilArgument: true });
  if (leading.given.has("version")) return show(version);
  const asksForHelp = leading.args[0] === "help";
  const [name, ...rest] = leading.args.slice(asksForHelp ? 1 : 0);
  if (name === undefined) return show((await import("./help.js")).mainHelp());

  const entry = Object.hasOwn(COMMANDS, name) ? COMMANDS[name] : undefined;
  if (!entry) {
    const near = suggest(name, Object.keys(COMMANDS));
    throw usageError(`unknown command "${name}"`, near ? `Did you mean ${near}?` : "See briefkit --help.");
  }
  const { command } = await entry.load();
  const { args, given } = readWords(rest, { ...SHARED_FLAGS, ...command.flags });
  const invocation = toInvocation({ args, given: new Map([...leading.given, ...given]) });
  cwd.value = invocation.cwd;
  if (asksForHelp || invocation.has("help")) {
    return show((await import("./help.js")).commandHelp(entry.summary, command));
  }
  if (args.length > command.maxArgs) {
    const fix = `Quote text that has spaces. See briefkit ${name} --help.`;
    throw usageError(`unexpected argument "${args[command.maxArgs]}"`, fix);
  }
  return command.run(invocation);
}

/** Finds the command without parsing, since the fault may lie in a flag before it. */
function isHookCall(words: string[]): boolean {
  const takesValue = (word = ""): boolean =>
    Object.entries(SHARED_FLAGS).some(
      ([name, flag]) => flag.value && [`--${name}`, `-${flag.short}`].includes(word),
    );
  const name = words.find((word, index) => Object.hasOwn(COMMANDS, word) && !takesValue(words[index - 1]));
  return name === "hook" && !words.includes("--print-config");
}

function show(text: string): ExitCode {
  print(text);
  return 0;
}

function fromWorkingDirectory(notice: Notice, cwd: string | undefined): Notice {
  return cwd && notice.path && isAbsolute(notice.path)
    ? { ...notice, path: relativePath(cwd, notice.path) }
    : notice;
}

function toNotice(error: unknown): Notice {
  if (error instanceof BriefkitError) {
    const { code, reason, path, line, fix } = error;
    return { level: "error", code, message: reason, path, line, fix };
  }
  const message = process.env.BRIEFKIT_DEBUG && error instanceof Error ? `${error.stack}` : messageOf(error);
  return { level: "error", code: "unexpected", message, fix: "BRIEFKIT_DEBUG=1 shows where it happened." };
}
