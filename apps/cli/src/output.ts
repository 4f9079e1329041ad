import { fstatSync, statSync, writeSync } from "node:fs";
import { BriefkitError, codeOf, messageOf, type Notice, visible } from "@briefkit/text";

const STDOUT = 1;
const STDERR = 2;
const COLOURS = { bold: 1, dim: 2, red: 31, green: 32, yellow: 33, blue: 34, magenta: 35, cyan: 36 };
const LEVEL_COLOURS = { info: "cyan", warning: "yellow", error: "red" } as const;

export type Colour = "bold" | "dim" | "red" | "green" | "yellow" | "blue" | "magenta" | "cyan";
export type Paint = (colour: Colour, text: string) => string;

/** Asks the file first, since touching `process.stdout` costs milliseconds of start-up. */
export function isTerminal(stream: "stdout" | "stderr"): boolean {
  const couldBe = process.platform === "win32" || isDevice(stream === "stdout" ? STDOUT : STDERR);
  return couldBe && process[stream].isTTY === true;
}

function isDevice(fd: number): boolean {
  try {
    const stats = fstatSync(fd);
    return stats.isCharacterDevice() && stats.rdev !== statSync("/dev/null").rdev;
  } catch {
    return false;
  }
}

/** Colours text only on a terminal, and never under `NO_COLOR`. */
export function painter(stream: "stdout" | "stderr"): Paint {
  if (process.env.NO_COLOR || process.env.TERM === "dumb" || !isTerminal(stream)) return (_, text) => text;
  return (colour, text) => `\x1b[${COLOURS[colour]}m${text}\x1b[0m`;
}

/** Writes all of it before returning. A closed pipe is no error. */
export function write(stream: "stdout" | "stderr", text: string): void {
  // Only Node's stream turns UTF-8 into what a Windows console shows.
  if (process.platform === "win32" && isTerminal(stream)) return void process[stream].write(text);
  const bytes = Buffer.from(text);
  for (let written = 0; written < bytes.length; ) {
    try {
      written += writeSync(stream === "stdout" ? STDOUT : STDERR, bytes, written);
    } catch (cause) {
      const code = codeOf(cause);
      if (code === "EAGAIN") Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 1);
      else if (code === "EPIPE" || code === "EOF" || stream === "stderr") return;
      else throw new BriefkitError("output", `cannot write the output: ${messageOf(cause)}`, { cause });
    }
  }
}

/** Prints a result. Pass what comes from files through `visible` first. */
export function print(text: string): void {
  write("stdout", text.endsWith("\n") ? text : `${text}\n`);
}

/** Prints text meant for a model: exact in a pipe, with control characters made visible on a terminal. */
export function printContent(text: string): void {
  if (text !== "") print(isTerminal("stdout") ? text.replace(/[^\n\t]+/g, visible) : text);
}

export function printJson(value: unknown, indent = 2): void {
  // JSON leaves these controls as they are, and a terminal obeys them.
  const escaped = (char: string): string => `\\u${char.charCodeAt(0).toString(16).padStart(4, "0")}`;
  print(JSON.stringify(value, null, indent).replace(/[\x7f-\x9f\u2028-\u202e\u2066-\u2069]/g, escaped));
}

export function printNotices(notices: readonly Notice[]): void {
  if (notices.length === 0) return;
  const paint = painter("stderr");
  write("stderr", notices.map((notice) => `${formatNotice(notice, paint)}\n`).join(""));
}

function formatNotice({ level, message, path, line, fix }: Notice, paint: Paint): string {
  const place = path === undefined ? "" : `${visible(path)}${line === undefined ? "" : `:${line}`}: `;
  const advice = fix ? `\n  ${paint("dim", visible(fix))}` : "";
  const lines = message.split("\n").map(visible).join("\n  ");
  return `${paint(LEVEL_COLOURS[level], level)}: ${place}${lines}${advice}`;
}
