import { createSession, type Session, type SessionOptions } from "@briefkit/session";
import type { Flag, Invocation } from "./command.js";

export const PROMPT_FLAGS: Readonly<Record<string, Flag>> = {
  tools: { value: "FILE", help: "Add the tool schemas in this JSON file" },
  ephemeral: { value: "TEXT", help: "Use this in place of SOUL.md, the personality and memory; - reads it" },
};

/** The session of a command that takes a directory and `PROMPT_FLAGS`. */
export async function openSession(invocation: Invocation, options: SessionOptions = {}): Promise<Session> {
  const file = invocation.value("tools");
  const schemas =
    file === undefined ? [] : await (await import("./tool-schemas.js")).readToolSchemas(invocation, file);
  return createSession({
    ...invocation.sessionOptions,
    cwd: invocation.resolve(invocation.args[0] ?? "."),
    tools: { schemas, as: "text" },
    ...options,
  });
}

/** The text of `--ephemeral`, which is standard input for `-`. */
export async function readEphemeral(invocation: Invocation): Promise<string | undefined> {
  const text = invocation.value("ephemeral");
  return text === "-" ? (await import("./input.js")).readInput(invocation, text) : text;
}
