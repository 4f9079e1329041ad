import type { AgentEvent, Approval } from "@briefkit/agent";
import { visible } from "@briefkit/text";
import { isTerminal, painter, printNotices, write } from "../output.js";

const SPINNER = "⠋⠙⠹⠸⠼⠴⠦⠧⠇⠏";
const SPIN_MS = 120;
const CLEAR_LINE = "\r\x1b[K";

/** Replies and commands' results go to stdout, and all else to stderr. */
export interface Screen {
  show(event: AgentEvent): void;
  /** A command's result, which is already escaped. */
  result(text: string): void;
  aside(text: string): void;
  /** Shows what is to be approved, and gives the prompt to ask with. */
  question(approval: Approval): string;
  /** Spins until something else is shown. */
  wait(): void;
  /** Stops the spinner and ends an open line. */
  settle(): void;
}

export function openScreen({ json }: { json: boolean }): Screen {
  const paint = painter("stderr");
  const spins = isTerminal("stderr") && isTerminal("stdout") && process.env.TERM !== "dumb";
  // A pipe may end at a terminal too, but its reader wants direction marks and the like as they are.
  const unsafe = isTerminal("stdout") ? /[^\n\t]+/g : /[^\P{Cc}\n\t]/gu;
  let isMidLine = false;
  let timer: NodeJS.Timeout | undefined;
  let frames = 0;

  function stopSpinning(): void {
    clearInterval(timer);
    if (frames > 0) write("stderr", CLEAR_LINE);
    [timer, frames] = [undefined, 0];
  }

  function settle(): void {
    stopSpinning();
    if (isMidLine) write("stdout", "\n");
    isMidLine = false;
  }

  function say(text: string): void {
    stopSpinning();
    const safe = json ? "" : text.replaceAll("\r", "").replace(unsafe, visible);
    write("stdout", safe);
    if (safe !== "") isMidLine = !safe.endsWith("\n");
  }

  return {
    settle,
    show(event) {
      if (event.type === "text") return say(event.text);
      settle();
      if (event.type === "notice") return printNotices([event.notice]);
      const lines = event.summary.split("\n").map((line) => visible(line.replaceAll("\t", "  ")));
      if (event.type === "tool-call") {
        return write("stderr", `${paint("cyan", `• ${visible(event.tool)}`)} ${lines.join(" ")}\n`);
      }
      for (const line of lines) write("stderr", `  ${paint(event.failed ? "yellow" : "dim", line)}\n`);
    },
    result(text) {
      settle();
      if (text !== "" && !json) write("stdout", `${text}\n`);
    },
    aside(text) {
      settle();
      write("stderr", `${paint("dim", text)}\n`);
    },
    question({ question, detail }) {
      settle();
      const lines = detail === "" ? [] : detail.split("\n");
      write("stderr", lines.map((line) => `  │ ${visible(line.replaceAll("\t", "    "))}\n`).join(""));
      return `  ${paint("bold", visible(question))} [y/N] `;
    },
    wait() {
      if (!spins || isMidLine) return;
      timer ??= setInterval(
        () => write("stderr", `${CLEAR_LINE}${SPINNER[frames++ % SPINNER.length]}`),
        SPIN_MS,
      );
    },
  };
}
