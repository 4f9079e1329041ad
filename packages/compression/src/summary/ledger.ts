import { actionOf, weightOf } from "../action.js";
import { oneLine } from "../excerpt.js";
import { hintsAt, MENTIONS } from "../markers.js";
import { createMentions, type Mentions } from "../mentions.js";
import type { CallPart, Message, Step } from "../message.js";
import { outcomeOf } from "../outcome.js";
import { attachmentsAt, isOutput } from "../shrink.js";
import { isSummary, userWords } from "../user-words.js";
import { readSummary, type Section } from "./layout.js";
import { remarkOf } from "./remark.js";
import { ruleStrength, rulesIn } from "./rules.js";

const GIST_CHARS = 110;
const ENDED = " → ";
const SUPERSEDED = " → in an earlier run: ";
const FILE_LINE = /^(changed|read) (.+)$/;

/** One line that the summary may hold. */
export interface Fact {
  section: Section;
  text: string;
  /** When it last came up. */
  order: number;
  /** Within its section, a higher rank gets room first. */
  rank: number;
  /** One of the user's first messages, which are cut less. */
  isOpening?: boolean;
}

/** All that the old messages could give to a summary, before any is chosen. */
export interface Ledger {
  facts: Record<"rules" | "said" | "remarks" | "files" | "actions", Map<string, Fact>>;
  /** What earlier summaries tell in prose, and their notes alone. Their lists may hold a secret without its label. */
  earlier: string[];
  notes: string[];
  mentions: Mentions<Fact>;
  lastRun: Map<string, Fact>;
  /** Where tools are called in plain text, this is the call. */
  lastRemark?: Fact;
  clock: number;
}

/** `cut` are recent steps that lost their middle: their calls are recorded, to stand beside the identifiers that were cut. */
export function buildLedger(old: readonly Step[], cut: readonly Step[]): Ledger {
  const facts = {
    rules: new Map(),
    said: new Map(),
    remarks: new Map(),
    files: new Map(),
    actions: new Map(),
  };
  const ledger: Ledger = {
    facts,
    earlier: [],
    notes: [],
    mentions: createMentions(),
    lastRun: new Map(),
    clock: 0,
  };
  for (const [position, step] of old.entries()) {
    const age = 1 - (position + 1) / old.length;
    for (const message of step) {
      if (isSummary(message)) addEarlierSummary(ledger, message);
      else if (message.role === "user") addUserMessage(ledger, message, age);
      else if (message.role === "assistant") addAssistantMessage(ledger, message, age);
    }
  }
  for (const { parts } of cut.flat()) {
    for (const part of parts) {
      if (part.kind === "call") addCall(ledger, part, 0);
      else if (part.kind === "text") ledger.mentions.add(part.text, "file", 0);
    }
  }
  return ledger;
}

/** What comes up again replaces its earlier line. */
function note(ledger: Ledger, section: keyof Ledger["facts"], text: string, rank: number, key = text): Fact {
  const order = ledger.clock++;
  const known = ledger.facts[section].get(key);
  if (!known) {
    const fact = { section, text, order, rank };
    ledger.facts[section].set(key, fact);
    return fact;
  }
  known.order = order;
  // A file that was changed stays changed when it is read again.
  if (section !== "files" || rank > known.rank) {
    known.text = text;
    known.rank = rank;
  }
  return known;
}

function noteFile(ledger: Ledger, verb: string, path: string): Fact {
  return note(ledger, "files", `${verb} ${oneLine(path, 300)}`, verb === "changed" ? 1 : 0, path);
}

function noteWords(ledger: Ledger, words: string): void {
  if (!ledger.facts.said.has(words)) {
    for (const rule of rulesIn(words)) {
      if (!ledger.facts.rules.has(rule)) note(ledger, "rules", rule, ruleStrength(rule));
    }
  }
  note(ledger, "said", words, 0);
}

function addUserMessage(ledger: Ledger, message: Message, age: number): void {
  const words = userWords(message);
  if (words !== "") {
    noteWords(ledger, words);
    ledger.mentions.add(words, "user", age);
  }
  for (const part of message.parts) {
    const attached = part.kind === "text" ? part.text.slice(attachmentsAt(part, message)) : part.text;
    ledger.mentions.add(attached, "file", age, isOutput(part, message) ? ledger.lastRemark : undefined);
  }
}

function addAssistantMessage(ledger: Ledger, message: Message, age: number): void {
  const hasCalls = message.parts.some((part) => part.kind === "call");
  for (const part of message.parts) {
    if (part.kind === "call") addCall(ledger, part, age);
    else if (part.kind === "opaque") ledger.mentions.add(part.text, "output", age);
    else if (part.kind === "text") {
      const { text, rank } = remarkOf(part.text, hasCalls);
      ledger.lastRemark = text === "" ? undefined : note(ledger, "remarks", text, rank);
      ledger.mentions.add(part.text, "assistant", age);
    }
  }
}

function addCall(ledger: Ledger, call: CallPart, age: number): void {
  const { line, texts, names, reads, changes, isFileTool } = actionOf(call);
  const weight = weightOf(line);
  const { result } = call;
  const { failed, gist, lastLine } = result
    ? outcomeOf(result, GIST_CHARS, isFileTool)
    : { failed: true, gist: "" };
  let place: Fact | undefined;
  if (!failed) {
    for (const path of reads) place = noteFile(ledger, "read", path);
    for (const path of changes) place = noteFile(ledger, "changed", path);
  }
  if (failed) place = noteAction(ledger, line, `failed${gist && `: ${gist}`}`, isFileTool ? 0 : weight);
  else if (!isFileTool) {
    place = noteAction(ledger, line, gist || (weight > 0 && lastLine ? `…${lastLine}` : "done"), weight);
  } else if (line.endsWith('"')) noteAction(ledger, line, "done", weight);
  ledger.mentions.add(texts.join("\n"), "arguments", age, place);
  ledger.mentions.add(names.join(" "), "arguments", age);
  const output = result?.text.slice(0, hintsAt(result.text)) ?? "";
  ledger.mentions.add(output, reads.length > 0 ? "file" : "output", age, place);
}

/** A call that is made again and ends otherwise outranks its earlier line, which keeps its own mentions. */
function noteAction(ledger: Ledger, line: string, ending: string, rank: number): Fact {
  const earlier = ledger.lastRun.get(line);
  if (earlier && earlier.rank >= 0 && earlier.rank < 2) {
    earlier.rank = -1;
    if (!earlier.text.includes(SUPERSEDED)) earlier.text = earlier.text.replace(ENDED, SUPERSEDED);
  }
  const fact = note(ledger, "actions", `${line}${ENDED}${ending}`, rank);
  ledger.lastRun.set(line, fact);
  return fact;
}

function addEarlierSummary(ledger: Ledger, { role, parts }: Message): void {
  const whole = parts[0]?.text ?? "";
  const earlier = readSummary(whole, role === "user");
  const quoted = (speaker: string, texts: string[]): string[] =>
    texts.map((text) => `${speaker} said: ${text}`);
  ledger.earlier.push(
    [...earlier.notes, ...quoted("The user", earlier.said), ...quoted("The assistant", earlier.remarks)].join(
      "\n",
    ),
  );
  const mention = (text: string, place?: Fact): void => ledger.mentions.add(text, "summary", 0.5, place);
  for (const rule of earlier.rules) note(ledger, "rules", rule, Math.max(1, ruleStrength(rule)));
  for (const words of earlier.said) noteWords(ledger, words);
  for (const remark of earlier.remarks) note(ledger, "remarks", remark, 1);
  for (const entry of earlier.files) {
    const [, verb, path] = FILE_LINE.exec(entry.split(MENTIONS, 1)[0] ?? "") ?? [];
    mention(entry, verb && path ? noteFile(ledger, verb, path) : undefined);
  }
  for (const entry of earlier.actions) {
    const [line = ""] = entry.split(MENTIONS, 1);
    const [call = ""] = line.split(ENDED, 1);
    mention(entry, noteAction(ledger, call, line.slice(call.length + ENDED.length), weightOf(call)));
  }
  for (const notes of earlier.notes) ledger.notes.push(notes);
  for (const text of [earlier.rules, earlier.said, earlier.notes, earlier.remarks].flat()) mention(text);
  for (const line of earlier.seen) mention(line);
}
