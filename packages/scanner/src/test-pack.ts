import { fullRuleId } from "./rules.js";
import { createCheck } from "./scanner.js";
import type { RulePack } from "./types.js";

export interface ExampleResult {
  ruleId: string;
  example: string;
  expected: "match" | "pass";
  /** What the rule made of it. */
  verdict: "clean" | "warn" | "block";
  ok: boolean;
}

/** Runs each rule's examples against that rule alone. */
export function testPack(pack: RulePack): ExampleResult[] {
  return pack.rules.flatMap((rule) => {
    const check = createCheck([{ ...pack, rules: [rule] }]);
    return (["match", "pass"] as const).flatMap((expected) =>
      rule.examples[expected].map((example) => {
        const { verdict } = check(example, { scope: "strict" });
        const ok = (verdict === rule.severity) === (expected === "match");
        return { ruleId: fullRuleId(pack, rule), example, expected, verdict, ok };
      }),
    );
  });
}
