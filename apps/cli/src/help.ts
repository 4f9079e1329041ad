import { SHARED_FLAGS } from "./arguments.js";
import type { Command, Flag } from "./command.js";
import { COMMANDS } from "./commands.js";

export function mainHelp(): string {
  return [
    "briefkit builds an AI agent's context, and explains what it left out.",
    "Usage: briefkit COMMAND [flags]",
    `Commands:\n${columns(Object.entries(COMMANDS).map(([name, { summary }]) => [name, summary]))}`,
    `Flags for every command:\n${flagLines(SHARED_FLAGS)}`,
    `Examples:\n${commandLines(["explain", "build > prompt.md", "build --help"])}`,
  ].join("\n\n");
}

export function commandHelp(summary: string, { usage, flags, examples }: Command): string {
  return [
    `${summary}.`,
    `Usage:\n${commandLines(usage)}`,
    ...(flags ? [`Flags:\n${flagLines(flags)}`] : []),
    `Flags for every command:\n${flagLines(SHARED_FLAGS)}`,
    `Examples:\n${commandLines(examples)}`,
  ].join("\n\n");
}

function commandLines(lines: readonly string[]): string {
  return lines.map((line) => (line.includes("| briefkit ") ? `  ${line}` : `  briefkit ${line}`)).join("\n");
}

function flagLines(flags: Readonly<Record<string, Flag>>): string {
  return columns(
    Object.entries(flags).map(([name, { short, value, choices, help }]) => [
      `${short ? `-${short}, ` : ""}--${name}${value ? ` ${value}` : ""}`,
      choices ? `${help}: ${choices.join(", ")}` : help,
    ]),
  );
}

function columns(rows: [string, string][]): string {
  const width = Math.max(...rows.map(([left]) => left.length));
  return rows.map(([left, right]) => `  ${left.padEnd(width)}  ${right}`).join("\n");
}
