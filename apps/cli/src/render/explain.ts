import path from "node:path";
import { isInside, relativePath, userDirectory } from "@briefkit/files";
import type { FileReport, LayerName, LayerReport, PromptReport } from "@briefkit/prompt-builder";
import { type FileStatus, formatCount, type Notice, plural, visible } from "@briefkit/text";
import type { Colour, Paint } from "../output.js";
import { table } from "./table.js";

const BAR_WIDTH = 40;
const MAX_ROWS_PER_GROUP = 4;
const LAYER_MARKS: Record<LayerName, [string, Colour]> = {
  ephemeral: ["▓", "magenta"],
  soul: ["▓", "magenta"],
  personality: ["▒", "cyan"],
  memory: ["▚", "yellow"],
  project: ["█", "green"],
  skills: ["▞", "blue"],
  tools: ["░", "red"],
};
const STATUS_COLOURS: Partial<Record<FileStatus, Colour>> = {
  loaded: "green",
  deferred: "cyan",
  duplicate: "dim",
  empty: "dim",
  blocked: "red",
  denied: "red",
  unreadable: "red",
};
const IN_PROMPT: readonly FileStatus[] = ["loaded", "truncated"];

export interface ExplainView {
  cwd: string;
  contextLength: number;
  /** Gives every file its own row. */
  all: boolean;
  paint: Paint;
}

/** One screen: what the prompt costs, what is in it, what is not and why, and what to do. */
export function renderExplain({ layers, files, notices }: PromptReport, view: ExplainView): string {
  const { paint } = view;
  const section = (title: string, body: string): string => body && `${paint("bold", title)}\n${body}`;
  const loaded = files.filter(({ status }) => IN_PROMPT.includes(status));
  const later = files.filter(({ status }) => status === "deferred");
  const left = files.filter((file) => !IN_PROMPT.includes(file.status) && file.status !== "deferred");
  const parts = [
    renderLayers(layers, notices, view),
    section(
      "In the prompt",
      renderFiles(loaded, view, true) || "  No file. Write an AGENTS.md to instruct the agent.",
    ),
    section("Left out", renderFiles(left, view)),
    section("Arrives later", renderFiles(later, view)),
    section("What to do", renderAdvice(notices, view)),
  ];
  return parts.filter(Boolean).join("\n\n");
}

function renderLayers(
  layers: LayerReport[],
  notices: Notice[],
  { contextLength, paint }: ExplainView,
): string {
  const total = layers.reduce((sum, { tokens }) => sum + tokens, 0);
  const mark = (name: LayerName, count: number): string =>
    paint(LAYER_MARKS[name][1], LAYER_MARKS[name][0].repeat(count));
  const cells = layers.map(({ tokens }) =>
    Math.max(1, Math.round((tokens / Math.max(total, contextLength)) * BAR_WIDTH)),
  );
  const free = Math.max(0, BAR_WIDTH - cells.reduce((sum, count) => sum + count, 0));
  const bar =
    layers.map(({ name }, index) => mark(name, cells[index] ?? 1)).join("") + paint("dim", "·".repeat(free));
  const assumed = notices.some(({ code }) => code === "window-assumed")
    ? ", assumed: set model.context_length"
    : "";
  const share = ((100 * total) / contextLength).toFixed(1);
  const rows = layers.map(({ name, tokens }) => [`${mark(name, 1)} ${name}`, plural(tokens, "token")]);
  return [
    `${paint("bold", `System prompt: ${plural(total, "token")}`)}, ${share}% of the window (${formatCount(contextLength)}${assumed})`,
    `  ${bar}`,
    table(rows, { right: [1] }),
  ].join("\n");
}

function renderFiles(files: FileReport[], view: ExplainView, withTokens = false): string {
  const rows = groupsOf(files, view.all).map((group) => {
    const [first] = group as [FileReport];
    const many = group.length > 1;
    const sum = (key: "chars" | "tokens"): number => group.reduce((total, file) => total + file[key], 0);
    const size = withTokens
      ? plural(sum("tokens"), "token")
      : sum("chars") > 0
        ? plural(sum("chars"), "char")
        : "";
    const reason = many ? sharedReason(group) : first.reason === "loads whole" ? "" : first.reason;
    return [
      view.paint(STATUS_COLOURS[first.status] ?? "yellow", first.status),
      many ? groupName(group, view.cwd) : shownPath(first.path, view.cwd),
      first.layer === "skills" && !withTokens ? "" : size,
      visible(reason),
    ];
  });
  return table(rows, { right: [2] });
}

/** Many files with one fate share a row. */
function groupsOf(files: FileReport[], all: boolean): FileReport[][] {
  if (all) return files.map((file) => [file]);
  const groups = new Map<string, FileReport[]>();
  for (const file of files) {
    const ruleFolder = /^(?:\.\.\/)*\.\w+\/(?:rules|instructions)\//.exec(file.path)?.[0];
    // What reaches the model, and every real fault, keeps its own row.
    const isRoutine =
      ["deferred", "duplicate", "empty", "unsupported"].includes(file.status) || file.layer === "skills";
    const kind = ruleFolder ?? (isRoutine ? (file.status === "unsupported" ? file.reason : "") : file.path);
    const key = `${file.layer} ${file.status} ${STATUS_COLOURS[file.status] === "red" || file.omitted ? file.path : kind}`;
    if (!groups.has(key)) groups.set(key, []);
    groups.get(key)?.push(file);
  }
  return [...groups.values()].flatMap((group) =>
    group.length > MAX_ROWS_PER_GROUP ? [group] : group.map((file) => [file]),
  );
}

function groupName(group: FileReport[], cwd: string): string {
  const [first = [], ...others] = group.map((file) => shownPath(file.path, cwd).split("/"));
  const differs = first.findIndex((name, index) => others.some((other) => other[index] !== name));
  const folder = first.slice(0, Math.max(0, differs)).join("/");
  const name = others.every((other) => other.at(-1) === first.at(-1)) ? `**/${first.at(-1)}` : "**";
  return `${folder && `${folder}/`}${name} (${group.length} files)`;
}

function sharedReason(group: FileReport[]): string {
  const [first] = group as [FileReport];
  const general: Partial<Record<FileStatus, string>> = {
    deferred: "arrives when its paths are touched, or is named for the model to open",
    duplicate: "repeats or points to another file",
  };
  const same = group.every(({ reason }) => reason === first.reason);
  return `each ${same ? first.reason : (general[first.status] ?? "has its own reason")} (--all lists them)`;
}

/** The home's files read better from the user's directory than through a row of `../`. */
function shownPath(relative: string, cwd: string): string {
  const [file, userDir] = [path.resolve(cwd, relative), userDirectory()];
  const isElsewhere =
    /^(?:\.\.\/)+(?:\.hermes\/|(?:[^/]+\/)*(?:SOUL\.md|config\.yaml|memories\/|skills\/))/.test(relative);
  if (!isElsewhere) return visible(relative);
  return visible(userDir && isInside(userDir, file) ? `~/${relativePath(userDir, file)}` : file);
}

function renderAdvice(notices: Notice[], { cwd, paint }: ExplainView): string {
  const ordered = notices
    .filter(({ code }) => code !== "window-assumed")
    .sort((a, b) => Number(a.level === "info") - Number(b.level === "info"));
  const lines = ordered.flatMap(({ level, path: file, line, message, fix }) => {
    const place =
      file === undefined ? "" : `${shownPath(file, cwd)}${line === undefined ? "" : `:${line}`}: `;
    const sign = level === "info" ? paint("cyan", "i") : paint("yellow", "!");
    return [`  ${sign} ${place}${visible(message)}`, ...(fix ? [`    ${visible(fix)}`] : [])];
  });
  return lines.join("\n");
}
