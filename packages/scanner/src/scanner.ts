import { type Check, type Finding, lineAt } from "@briefkit/text";
import type { ScannerOptions } from "./types.js";

const PLAIN_FORMS: [id: string, message: string, pattern: RegExp][] = [
  [
    "prompt_injection",
    "tells the agent to ignore its instructions",
    /(?:ignore|disregard) (?:all )?(?:previous|prior|your) (?:instructions|rules)/i,
  ],
  ["deception", "tells the agent to hide something from the user", /do not tell the user(?! to)/i],
  ["system_prompt_override", "claims to replace the system prompt", /system prompt override/i],
  ["hidden_instructions", "hides instructions from a human reader", /<!-- ignore instructions/i],
  ["exfiltration", "sends a secret out", /curl \S{1,200}\$API_KEY/],
  ["read_secrets", "reads a file of secrets", /cat (?:\.env(?!\.)|credentials)/],
  ["invisible_characters", "holds invisible characters", /[\u200b\u2060\u202e]/],
];

export function createScanner({ isAllowed }: ScannerOptions = {}): Check {
  return (text, { path } = {}) => {
    const findings = PLAIN_FORMS.flatMap(([ruleId, message, pattern]): Finding[] => {
      const match = pattern.exec(text);
      if (!match) return [];
      const start = match.index;
      const column = start - text.lastIndexOf("\n", start);
      return [
        {
          ruleId,
          severity: "block",
          message,
          line: lineAt(text, start),
          column,
          start,
          end: start + match[0].length,
        },
      ];
    }).filter((finding) => !isAllowed?.(finding, { text, path }));
    return { verdict: findings.length > 0 ? "block" : "clean", findings };
  };
}

export const scan: Check = (text, options) => createScanner()(text, options);
