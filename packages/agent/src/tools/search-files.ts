import path from "node:path";
import vm from "node:vm";
import { globMatcher } from "@briefkit/discovery";
import { relativePath, walk } from "@briefkit/files";
import { BriefkitError, clip, codeOf, messageOf, plural, toWellFormed, visible } from "@briefkit/text";
import type { Tool } from "ai";
import { defineTool, fromCwd, refused, type Workplace } from "./define.js";

const MAX_RESULTS = 200;
const MAX_FILES = 50_000;
const MAX_LINE_CHARS = 240;
const LEAD_CHARS = 80;
const SEARCH_MS = 20_000;
const MATCH_MS = 3000;
const READS_AT_ONCE = 32;

export function searchFiles(place: Workplace): Tool {
  return defineTool({
    description: "Search the project's files, or list them if there is no pattern. Skips what git ignores.",
    properties: {
      pattern: { type: "string", description: "A regular expression. In lower case it matches any case." },
      path: { type: "string", description: "A folder or file. Default: the working directory." },
      glob: { type: "string", description: "Only such files, such as *.ts." },
    },
    required: [],
    async run({ pattern, path: given, glob }) {
      const timeout = AbortSignal.timeout(SEARCH_MS);
      const timed = { ...place, signal: AbortSignal.any([place.signal, timeout]) };
      const results: string[] = [];
      const notes: string[] = [];
      try {
        const names = await filesUnder(timed, given || ".", glob, notes);
        if (pattern) await findLines(timed, names, matcher(pattern), { results, notes });
        else results.push(...names.slice(0, MAX_RESULTS + 1).map(visible));
      } catch (error) {
        if (!timeout.aborted) throw error;
        notes.push(`Stopped after ${SEARCH_MS / 1000} seconds: search a smaller folder.`);
      }
      let left = place.maxChars();
      const shown = results.slice(0, MAX_RESULTS).filter((line) => {
        left -= line.length + 1;
        return left >= 0;
      });
      if (shown.length < results.length)
        notes.push(`Only the first ${shown.length} are shown: narrow the search.`);
      return [shown.join("\n") || "No matches.", ...notes.map((note) => `[${note}]`)].join("\n");
    },
  });
}

/** Relative to the working directory. */
async function filesUnder(
  place: Workplace,
  given: string,
  glob: string | undefined,
  notes: string[],
): Promise<string[]> {
  const { session, signal } = place;
  const top = await session.files.stat(fromCwd(place, given), { signal });
  if (!top.ok) throw refused(top, given);
  if (top.kind !== "directory") return [relativePath(session.cwd, top.realPath)];
  const fromHere = (way: string): string => relativePath(session.cwd, path.join(top.realPath, way));
  const matches = glob ? globMatcher([glob]) : () => true;
  const { entries, complete, notices } = await walk(session.files, top.realPath, {
    skipDirectory: (_, name) => name === "node_modules",
    filter: (way, kind) => kind !== "directory" && (matches(way) || matches(fromHere(way))),
    maxEntries: MAX_FILES,
    signal,
  });
  if (!complete) notes.push(`Only the first ${plural(MAX_FILES, "file")} were looked at.`);
  if (notices.length > 0) notes.push(`Left out as denied or unreadable: ${plural(notices.length, "path")}.`);
  return entries.map((entry) => fromHere(entry.path));
}

async function findLines(
  place: Workplace,
  names: string[],
  match: (lines: string[]) => number[],
  { results, notes }: { results: string[]; notes: string[] },
): Promise<void> {
  const { session, signal, secrets } = place;
  let unread = 0;
  for (let from = 0; from < names.length && results.length <= MAX_RESULTS; from += READS_AT_ONCE) {
    const batch = names.slice(from, from + READS_AT_ONCE);
    const files = await Promise.all(
      batch.map((name) => session.files.readText(path.resolve(session.cwd, name), { signal })),
    );
    for (const [at, file] of files.entries()) {
      if (!file.ok && file.code !== "binary" && file.code !== "directory") unread++;
      const lines = file.ok ? secrets.blank(file.text).split("\n") : [];
      for (const [index, column] of match(lines).entries()) {
        if (column < 0 || results.length > MAX_RESULTS) continue;
        const start = column > MAX_LINE_CHARS - LEAD_CHARS ? column - LEAD_CHARS : 0;
        const excerpt = clip(toWellFormed(lines[index]?.slice(start) ?? ""), MAX_LINE_CHARS);
        results.push(`${visible(batch[at] ?? "")}:${index + 1}: ${start > 0 ? "…" : ""}${excerpt}`);
      }
    }
  }
  if (unread > 0) notes.push(`Not searched, as too large, denied or unreadable: ${plural(unread, "file")}.`);
}

/** Gives each line's first match, or -1. Only `vm` can end a pattern that backtracks for ever. */
function matcher(source: string): (lines: string[]) => number[] {
  let pattern: RegExp;
  try {
    const plain = source.replace(/^\(\?i\)/, "");
    pattern = new RegExp(plain, plain !== source || !/(?<!\\)[A-Z]/.test(source) ? "i" : "");
  } catch (error) {
    throw new BriefkitError("invalid-argument", messageOf(error));
  }
  const scope = vm.createContext({});
  const script = new vm.Script("search()");
  return (lines) => {
    scope.search = () => lines.map((line) => line.search(pattern));
    try {
      return script.runInContext(scope, { timeout: MATCH_MS }) as number[];
    } catch (error) {
      if (codeOf(error) !== "ERR_SCRIPT_EXECUTION_TIMEOUT") throw error;
      throw new BriefkitError("slow-pattern", "the pattern takes too long to match: use a simpler one");
    }
  };
}
