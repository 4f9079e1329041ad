import { actionOf } from "../action.js";
import { oneLine } from "../excerpt.js";
import { hintsAt, MENTIONS, SUMMARY_MARKER } from "../markers.js";
import { createMentions, type Mentions } from "../mentions.js";
import type { CallPart, Message, Step } from "../message.js";
import { outcomeOf } from "../outcome.js";
import { attachmentsAt } from "../shrink.js";
import { isSummary, userWords } from "../user-words.js";
import { readSummary, type Section } from "./layout.js";
import { ruleStrength, rulesIn } from "./rules.js";

const GIST_CHARS = 110;
const FILE_LINE = /^(changed|read) (.+)$/;

/** One line that the summary may hold. */
export interface Fact {
  section: Section;
  text: string;
  /** When it last came up. */
  order: number;
  /** Within its section, a higher rank gets room first. */
  rank: number;
}

/** All that the old messages could give to a summary, before any is chosen. */
export interface Ledger {
  facts: Record<"rules" | "said" | "remarks" | "files" | "actions", Map<string, Fact>>;
  /** Earlier summaries without their marker, and the notes in them. */
  earlier: string[];
  notes: string[];
  mentions: Mentions<Fact>;
  clock: number;
}

/** `cut` are recent steps that lost their middle: only their identifiers are taken. */
export function buildLedger(old: readonly Step[], cut: readonly Step[]): Ledger {
  const facts = {
    rules: new Map(),
    said: new Map(),
    remarks: new Map(),
    files: new Map(),
    actions: new Map(),
  };
  const ledger: Ledger = { facts, earlier: [], notes: [], mentions: createMentions(), clock: 0 };
  for (const [position, step] of old.entries()) {
    const age = 1 - (position + 1) / old.length;
    for (const message of step) {
      if (isSummary(message)) addEarlierSummary(ledger, message);
      else if (message.role === "user") addUserMessage(ledger, message, age);
      if (message.role === "assistant") addAssistantMessage(ledger, message, age);
    }
  }
  for (const { parts } of cut.flat()) {
    for (const { edited, text } of parts)
      if (!edited) ledger.mentions.add(text.slice(0, hintsAt(text)), "file", 0);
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

function addUserMessage(ledger: Ledger, message: Message, age: number): void {
  const words = userWords(message);
  if (words !== "") {
    if (!ledger.facts.said.has(words)) {
      for (const rule of rulesIn(words)) note(ledger, "rules", rule, ruleStrength(rule));
    }
    note(ledger, "said", words, 0);
    ledger.mentions.add(words, "user", age);
  }
  for (const part of message.parts) {
    const attached = part.kind === "text" ? part.text.slice(attachmentsAt(part, message)) : part.text;
    ledger.mentions.add(attached, "file", age);
  }
}

function addAssistantMessage(ledger: Ledger, message: Message, age: number): void {
  // What it says with no call to follow is an answer or a report; the rest mostly announces the call.
  const isReport = !message.parts.some((part) => part.kind === "call");
  for (const part of message.parts) {
    if (part.kind === "call") addCall(ledger, part, age);
    else if (part.kind === "opaque") ledger.mentions.add(part.text, "output", age);
    else if (part.kind === "text" && part.text.trim() !== "" && !isSummary(message)) {
      const rank = isReport ? 2 : CONCLUDES.test(part.text) ? 1 : 0;
      note(ledger, "remarks", part.text, rank);
      ledger.mentions.add(part.text, "assistant", age);
    }
  }
}

const CONCLUDES =
  /\b(?:because|root cause|the (?:issue|problem|bug|fix|cause) (?:is|was)|decided?|instead|turns out)\b/i;

function addCall(ledger: Ledger, call: CallPart, age: number): void {
  const action = actionOf(call);
  const isFileText = action.reads.length > 0;
  const { result } = call;
  const { failed, gist } = result
    ? outcomeOf(result, GIST_CHARS, action.isFileTool)
    : { failed: true, gist: "" };
  let place: Fact | undefined;
  if (!failed) {
    for (const path of action.reads) place = noteFile(ledger, "read", path);
    for (const path of action.changes) place = noteFile(ledger, "changed", path);
  }
  if (failed || !action.isFileTool) {
    const ending = failed ? `failed${gist && `: ${gist}`}` : gist || "done";
    const rank = action.looksOnly || action.isFileTool ? 0 : 1;
    place = note(ledger, "actions", `${action.line} → ${ending}`, rank, action.line);
  }
  ledger.mentions.add(action.texts.join("\n"), "arguments", age, place);
  if (result)
    ledger.mentions.add(
      result.text.slice(0, hintsAt(result.text)),
      isFileText ? "file" : "output",
      age,
      place,
    );
}

function addEarlierSummary(ledger: Ledger, { role, parts }: Message): void {
  const whole = parts[0]?.text ?? "";
  const earlier = readSummary(whole, role === "user");
  ledger.earlier.push(whole.slice(SUMMARY_MARKER.length).trim());
  const mention = (text: string, place?: Fact): void => ledger.mentions.add(text, "summary", 0.5, place);
  for (const rule of earlier.rules) note(ledger, "rules", rule, Math.max(1, ruleStrength(rule)));
  for (const words of earlier.said) note(ledger, "said", words, 0);
  for (const remark of earlier.remarks) note(ledger, "remarks", remark, 1);
  for (const entry of earlier.files) {
    const [, verb, path] = FILE_LINE.exec(entry.split(MENTIONS, 1)[0] ?? "") ?? [];
    mention(entry, verb && path ? noteFile(ledger, verb, path) : undefined);
  }
  for (const entry of earlier.actions) {
    const [line = ""] = entry.split(MENTIONS, 1);
    mention(entry, note(ledger, "actions", line, 1, line.split(" → ", 1)[0]));
  }
  for (const notes of earlier.notes) ledger.notes.push(notes);
  for (const text of [earlier.rules, earlier.said, earlier.notes, earlier.remarks].flat()) mention(text);
  for (const line of earlier.seen) mention(line);
}
