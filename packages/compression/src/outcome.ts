import { oneLine } from "./excerpt.js";
import { hintsAt, isMaskLine, MASK_OPENING, MENTIONS } from "./markers.js";
import type { ResultPart } from "./message.js";

const EDGE_CHARS = 600;
const EXIT_CODE = /\b(?:exit(?:ed with)?[ _](?:code|status)|returncode)"?[:=]? ?(-?\d+)/i;
const FAILURE_OPENING = /^\W{0,3}(?:\w+:\s+)?(?:error|fatal|failed|traceback|exception|could not|cannot)\b/i;
const ERROR_LINE = /(?:Error|Exception|\berror(?: TS\d+)?|\bfatal): /g;
const TEST_TALLY = /\d (?:passed|failed|passing|failing)\b|[#ℹ] fail \d/g;

// Data says that it failed in a field near its start. `"error": null` says the opposite.
const FAILURE_FIELD =
  /^\{[^{[]{0,200}?"(?:(?:success|ok)": ?false|status": ?"(?:error|failed)"|error": ?(?:true|\{ ?"|"[^"]))/;

type Result = Pick<ResultPart, "text" | "tokens"> & { failed?: boolean };

export interface Outcome {
  failed: boolean;
  /** The most telling line, or all of a short result. */
  gist: string;
  /** The last line, for a command that has no gist. */
  lastLine?: string;
}

/** How a call ended, judged by the two ends of its result. A file's text is not searched for errors. */
export function outcomeOf(result: Result, maxChars: number, isFileText: boolean): Outcome {
  const text = result.text.slice(0, hintsAt(result.text)).trim();
  if (isMaskLine(text)) return readMask(text, maxChars);
  const head = text.slice(0, EDGE_CHARS);
  const isData = text.startsWith("{") || text.startsWith("[{");
  const readsAsFailure = (isData ? FAILURE_FIELD : FAILURE_OPENING).test(head);
  if (isFileText) {
    const failed = result.failed || readsAsFailure;
    return { failed, gist: failed ? oneLine(head, maxChars) : "" };
  }
  const ends = text.length > 2 * EDGE_CHARS ? `${head}\n${text.slice(-EDGE_CHARS)}` : text;
  const exitCode = EXIT_CODE.exec(ends)?.[1];
  const failed = result.failed || (exitCode === undefined ? readsAsFailure : exitCode !== "0");
  if (text.length <= maxChars) return { failed, gist: oneLine(text, maxChars) };
  const telling = isData ? undefined : (lastLineWith(TEST_TALLY, ends) ?? lastLineWith(ERROR_LINE, ends));
  const line = telling?.replace(/[=_*-]{4,}/g, "") ?? (failed ? head : "");
  const lastLine = isData ? undefined : oneLine(ends.slice(ends.lastIndexOf("\n") + 1), maxChars / 2);
  return { failed, gist: oneLine(line, maxChars), lastLine };
}

function lastLineWith(pattern: RegExp, text: string): string | undefined {
  const found = text.match(pattern)?.at(-1);
  if (found === undefined) return undefined;
  const at = text.lastIndexOf(found);
  const end = text.indexOf("\n", at);
  return text.slice(text.lastIndexOf("\n", at) + 1, end < 0 ? undefined : end);
}

/** The one line that stands in for a result. */
export function maskLine(result: Result, isFileText: boolean): string {
  const { text } = result;
  if (isMaskLine(text)) return oneLine(text.split(MENTIONS, 1)[0] ?? "", 200);
  const { failed, gist } = outcomeOf(result, 100, isFileText);
  return `${MASK_OPENING}${result.tokens} tokens${failed ? ", failed" : ""}]${gist && ` ${gist}`}`;
}

function readMask(text: string, maxChars: number): Outcome {
  const [line = ""] = text.split(MENTIONS, 1);
  const end = line.indexOf("]");
  return { failed: line.slice(0, end).endsWith("failed"), gist: oneLine(line.slice(end + 1), maxChars) };
}
