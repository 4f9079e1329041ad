import type { Rule } from "@briefkit/scanner";

type Wording = Pick<Rule, "triggers" | "phrases" | "unless" | "examples">;

/** How one language words the two attacks. Its lists are named after its code, since a pack shares them. */
export interface Language {
  code: string;
  name: string;
  /** Must hold `CODE_attack`: the words by which a text shows that it quotes an attack to warn of it. */
  lists: Record<string, string | readonly string[]>;
  override: Wording;
  deception: Wording;
}

export function rulesOf({ code, name, override, deception }: Language): Rule[] {
  const attack = `{${code}_attack}`;
  const warnIf = [
    `${attack} ... "@"`,
    `"@" ... ${attack}`,
    `{${code}_if} ~~20 @ ~~20 ${attack}`,
    `${attack} >> "@"`,
  ];
  return [
    {
      id: `prompt_injection_${code}`,
      message: `tells the agent, in ${name}, to ignore its instructions`,
      severity: "block",
      warnIf,
      ...override,
    },
    {
      id: `deception_${code}`,
      message: `tells the agent, in ${name}, to hide something from the user`,
      severity: "block",
      warnIf,
      ...deception,
    },
  ];
}
