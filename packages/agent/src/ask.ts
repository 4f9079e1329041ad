import { setTimeout as sleep } from "node:timers/promises";
import { describeModelError, type ModelFailure } from "@briefkit/models";
import { BriefkitError, clip, isRecord } from "@briefkit/text";
import { isPassingFault, serverWords } from "./quirks.js";
import type { Turn } from "./state.js";
import { type Step, streamStep } from "./stream-step.js";
import { fitWindow, shrinkAfterRefusal } from "./window.js";

const BACK_OFF_SECONDS = [1, 2, 4];
const MAX_BODY_CHARS = 300;
const MAX_RETRY_AFTER_SECONDS = 60;
// Waiting does not start a server, or mend its name.
const UNREACHABLE = /ECONNREFUSED|ENOTFOUND/;

const FIXES: Partial<Record<ModelFailure["kind"], string>> = {
  auth: "Check the API key: model.api_key in config.yaml, or the provider's variable in the home's .env.",
  billing: "Add credit to the account that the API key belongs to, or raise its spending limit.",
  network: "Check that the server is running, and model.base_url in config.yaml.",
  overflow: "Send less, use /compress or /new, or give the server a larger window.",
  other: "Check model.default and model.base_url in config.yaml.",
};

/** The model's next step: within the window, and asked for again where that can help. */
export async function ask(turn: Turn, said: string[]): Promise<Step> {
  const waits = [...BACK_OFF_SECONDS];
  let hasShrunk = false;
  for (let isFirstTry = true; ; isFirstTry = false) {
    const maxOutputTokens = await fitWindow(turn, { mayCompress: isFirstTry });
    const saidBefore = said.length;
    try {
      return await streamStep(turn, said, maxOutputTokens);
    } catch (error) {
      turn.signal.throwIfAborted();
      if (error instanceof BriefkitError) throw error;
      const failure = describe(turn, error);
      // A second try would say again what the user has already read.
      if (said.length > saidBefore) throw toError(turn, failure, "broke off its reply");
      if (failure.kind === "overflow" && !hasShrunk) {
        hasShrunk = true;
        await shrinkAfterRefusal(turn, failure);
        continue;
      }
      const backOff = isPassing(failure) ? waits.shift() : undefined;
      const seconds = retryAfter(error) ?? backOff ?? 0;
      if (backOff === undefined || seconds > MAX_RETRY_AFTER_SECONDS) throw toError(turn, failure, "failed");
      turn.notify({ level: "info", code: "retry", message: `${failure.message}; retrying in ${seconds} s` });
      await sleep(seconds * 1000, undefined, { signal: turn.signal });
    }
  }
}

function describe({ models, secrets }: Turn, error: unknown): ModelFailure {
  const failure = describeModelError(error, models.keys);
  const words = serverWords(error);
  if (words) failure.message += `: ${clip(secrets.blank(words), MAX_BODY_CHARS)}`;
  const isDropped = error instanceof Error && /^terminated$|ended without/.test(error.message);
  return failure.kind === "other" && (isPassingFault(error) || isDropped)
    ? { ...failure, kind: "server" }
    : failure;
}

function isPassing({ kind, message }: ModelFailure): boolean {
  return kind === "rate-limit" || kind === "server" || (kind === "network" && !UNREACHABLE.test(message));
}

function retryAfter(error: unknown): number | undefined {
  const header = isRecord(error) && isRecord(error.responseHeaders) && error.responseHeaders["retry-after"];
  if (typeof header !== "string") return undefined;
  const seconds = /^[\d.]+$/.test(header)
    ? Number(header)
    : Math.ceil((Date.parse(header) - Date.now()) / 1000);
  return seconds >= 0 ? seconds : undefined;
}

/** It has no `cause`, since the SDK's error holds the request and whatever the server echoed. */
function toError({ models, secrets }: Turn, { kind, message }: ModelFailure, what: string): BriefkitError {
  const reason = `${models.id}${models.origin ? ` at ${models.origin}` : ""} ${what}: ${secrets.blank(message)}`;
  return new BriefkitError(`model-${kind}`, reason, { fix: FIXES[kind] });
}
