import { suggest } from "@briefkit/text";
import { usageError } from "./command.js";

/** Picks a command's form by its first word, or else the first form, and checks the count of the other words. */
export function pickForm<Name extends string>(
  command: string,
  forms: Readonly<Record<Name, readonly string[]>>,
  args: readonly string[],
): [Name, ...string[]] {
  const names = Object.keys(forms) as Name[];
  const [word = names[0] ?? "", ...words] = args;
  const name = names.find((one) => one === word);
  if (!name) {
    const near = suggest(word, names);
    throw usageError(
      `unknown action "${word}"`,
      near ? `Did you mean ${near}?` : `Choose from: ${names.join(", ")}`,
    );
  }
  const expected = forms[name];
  const usage = `Usage: briefkit ${[command, name, ...expected].join(" ")}`;
  if (words.length < expected.length)
    throw usageError(`${command} ${name} needs ${expected.slice(words.length).join(" and ")}`, usage);
  if (words.length > expected.length)
    throw usageError(
      `unexpected argument "${words[expected.length]}"`,
      `Quote text that has spaces. ${usage}`,
    );
  return [name, ...words];
}
