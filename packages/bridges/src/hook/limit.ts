import { formatCount, type Notice } from "@briefkit/text";
import { truncate } from "@briefkit/truncation";
import type { Host } from "./hosts.js";

/** Past this, Claude Code keeps only a preview and Codex cuts out the middle. */
export const HOST_LIMIT = 10_000;
const GAP = "\n\n";

export function joined(parts: readonly string[]): string {
  return parts.filter(Boolean).join(GAP);
}

/** What one answer can still take after `text`. */
export function roomAfter(host: Host, text: string): number {
  return HOST_LIMIT - (text === "" ? 0 : host.size(text + GAP));
}

export function limitAdvice({ title, unit }: Host): string {
  return `A hook gives ${title} at most ${formatCount(HOST_LIMIT)} ${unit} at a time.`;
}

/** The settings that move other caps have no say over a host's. */
export function withLimitAdvice(host: Host, notice: Notice): Notice {
  const isCut = notice.code === "truncated" || notice.code === "dropped";
  return isCut ? { ...notice, fix: `Shorten it. ${limitAdvice(host)}` } : notice;
}

/** What `make` gives under the highest cap at which it fits, if there is one. */
export function largestThatFits<T>(
  make: (cap: number) => T,
  fits: (made: T) => boolean,
  { least, most }: { least: number; most: number },
): T | undefined {
  const whole = make(most);
  if (fits(whole)) return whole;
  let best: T | undefined;
  for (let [low, high] = [least, most - 1]; low <= high; ) {
    const cap = (low + high) >> 1;
    const made = make(cap);
    if (fits(made)) [best, low] = [made, cap + 1];
    else high = cap - 1;
  }
  return best;
}

/** The last resort, for text that no cap on files bounds. */
export function cutToRoom(
  host: Host,
  text: string,
  name: string,
  room: number,
): { text: string; notices: Notice[] } {
  if (host.size(text) <= room) return { text, notices: [] };
  const cut = largestThatFits(
    (maxChars) => truncate(text, { maxChars, name }).text,
    (made) => host.size(made) <= room,
    { least: 0, most: room },
  );
  const message = `the middle of ${name} is left out`;
  return {
    text: cut ?? "",
    notices: [{ level: "warning", code: "truncated", message, fix: limitAdvice(host) }],
  };
}
