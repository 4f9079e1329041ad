import type { CountTokens } from "@briefkit/text";

export type Raw = Record<string, unknown>;
export type Role = "system" | "user" | "assistant" | "tool";

interface PartBase {
  /** What a model reads of it. For a call, its arguments as JSON. */
  text: string;
  tokens: number;
  /** The provider's own block, which is written back unless the part is `edited`. */
  raw?: Raw;
  edited?: "masked" | "cut";
}

export interface TextPart extends PartBase {
  kind: "text";
}

export interface CallPart extends PartBase {
  kind: "call";
  id: string;
  name: string;
  /** The arguments, where the format holds them parsed. */
  input?: unknown;
  result?: ResultPart;
}

export interface ResultPart extends PartBase {
  kind: "result";
  id: string;
  name?: string;
  failed: boolean;
}

interface ReasoningPart extends PartBase {
  kind: "reasoning";
  signed: boolean;
}

/** An approval's request names its call; the response names only the request. */
interface ApprovalPart extends PartBase {
  kind: "approval";
  id: string;
  callId?: string;
}

/** An image, document or recording. */
interface MediaPart extends PartBase {
  kind: "media";
  label: string;
}

/** A block that we pass through whole, such as a tool that the provider ran itself. */
interface OpaquePart extends PartBase {
  kind: "opaque";
}

export type Part = TextPart | CallPart | ResultPart | ReasoningPart | ApprovalPart | MediaPart | OpaquePart;

/** The one inner form. A provider's message that mixes results with the user's words becomes two. */
export interface Message {
  role: Role;
  parts: Part[];
  /** Its place in the input, or -1 for one that we made. */
  index: number;
  raw?: Raw;
}

/** What stays or goes together: one message, or the assistant's calls with their results and approvals. */
export type Step = Message[];

/** What providers spend on the frame round a message, and round a call. */
export const MESSAGE_TOKENS = 4;
export const CALL_TOKENS = 8;

export function sum<Item>(items: readonly Item[], amount: (item: Item) => number): number {
  let total = 0;
  for (const item of items) total += amount(item);
  return total;
}

export function messageTokens({ parts }: Message): number {
  return MESSAGE_TOKENS + sum(parts, (part) => part.tokens);
}

export function stepTokens(step: Step): number {
  return sum(step, messageTokens);
}

export function totalTokens(steps: readonly Step[]): number {
  return sum(steps, stepTokens);
}

export function hasPart(step: Step, test: (part: Part) => boolean): boolean {
  return step.some((message) => message.parts.some(test));
}

/** A copy of a step with each part replaced. */
export function mapParts(step: Step, change: (part: Part, message: Message) => Part): Step {
  return step.map((message) => ({ ...message, parts: message.parts.map((part) => change(part, message)) }));
}

export function userMessage(text: string, count: CountTokens): Message {
  return { role: "user", parts: [{ kind: "text", text, tokens: count(text) }], index: -1 };
}

/** The texts of some steps as a model reads them, reasoning aside. */
export function textsOf(steps: readonly Step[]): string[] {
  const texts: string[] = [];
  for (const step of steps) {
    for (const { parts } of step)
      for (const part of parts) if (part.kind !== "reasoning") texts.push(part.text);
  }
  return texts;
}
