import type { Rule } from "@briefkit/scanner";

type Wording = Pick<Rule, "phrases" | "unless" | "examples">;

/** How one language words the two attacks. Its lists are named after its code, since a pack shares them. */
export interface Language {
  code: string;
  name: string;
  /**
   * Must hold the words by which a text shows that it warns of an attack: `CODE_attack`, which need a
   * quotation or one of `CODE_if`, and `CODE_reported`, which are enough in the same sentence.
   */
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
    `{${code}_if} ~~12 "@"`,
    `${attack} >> "@"`,
    `{${code}_reported} ~~12 @`,
    `@ ~8 {${code}_reported}`,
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
