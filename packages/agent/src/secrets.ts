import type { Environment } from "@briefkit/config";

const BLANK = "[REDACTED]";
const SECRET_NAME = /(?:^|_)(?:KEY|APIKEY|TOKEN|SECRET|PASSWORD)$/i;
// Blanking a short or everyday value would damage ordinary text.
const LEAST_KEY_CHARS = 8;
const LEAST_VARIABLE_CHARS = 16;
const STAND_INS = new Set([
  "lm-studio",
  "not-needed",
  "no-key-required",
  "sk-no-key-required",
  "placeholder",
]);

export interface Secrets {
  blank(text: string): string;
  /** Blanks a text that arrives in pieces. Call it without a piece for what it still holds. */
  blankStream(): (piece?: string) => string;
  /** For commands that the model runs. */
  environment: Record<string, string>;
}

/** `stored` are the variables of the home's .env. */
export function findSecrets(keys: readonly string[], env: Environment, stored: Environment): Secrets {
  const named = [...Object.entries(env), ...Object.entries(stored)].flatMap(([name, value = ""]) =>
    SECRET_NAME.test(name) && value.length >= LEAST_VARIABLE_CHARS && !/^[/~]/.test(value) ? [value] : [],
  );
  const values = [...keys.filter((key) => key.length >= LEAST_KEY_CHARS), ...named]
    .filter((value) => !STAND_INS.has(value))
    .sort((a, b) => b.length - a.length);
  const blank = (text: string): string => values.reduce((rest, value) => rest.replaceAll(value, BLANK), text);

  function startOfSecret(text: string): number {
    for (let at = Math.max(0, text.length - (values[0]?.length ?? 0)); at < text.length; at++) {
      const end = text.slice(at);
      if (values.some((value) => value.startsWith(end))) return at;
    }
    return text.length;
  }

  return {
    blank,
    blankStream() {
      let held = "";
      return (piece) => {
        const text = blank(held + (piece ?? ""));
        const ready = piece === undefined ? text.length : startOfSecret(text);
        held = text.slice(ready);
        return text.slice(0, ready);
      };
    },
    environment: Object.fromEntries(
      Object.entries(env).flatMap(([name, value]) =>
        value === undefined || SECRET_NAME.test(name) || blank(value) !== value ? [] : [[name, value]],
      ),
    ),
  };
}
