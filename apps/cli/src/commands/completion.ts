import { SHARED_FLAGS } from "../arguments.js";
import { type Command, type Flag, usageError } from "../command.js";
import { COMMANDS } from "../commands.js";
import { print, printJson } from "../output.js";

export const command: Command = {
  usage: ["completion bash|zsh"],
  maxArgs: 1,
  examples: ["completion bash >> ~/.bashrc", "completion zsh >> ~/.zshrc"],
  async run({ args: [shell], json }) {
    if (shell !== "bash" && shell !== "zsh") throw usageError("name a shell: bash or zsh");
    const commands = await Promise.all(
      Object.entries(COMMANDS).map(async ([name, { load }]) => ({ name, ...(await load()).command })),
    );
    const text = shell === "zsh" ? `${ZSH_PREAMBLE}\n${script(commands)}` : script(commands);
    if (json) printJson({ script: text });
    else print(text);
    return 0;
  },
};

// zsh runs bash's completion functions through this layer.
const ZSH_PREAMBLE = `(( $+functions[compdef] )) || { autoload -Uz compinit && compinit; }
autoload -Uz bashcompinit && bashcompinit`;

function script(commands: (Command & { name: string })[]): string {
  const shared = Object.entries(SHARED_FLAGS);
  const cases = commands.flatMap(({ name, flags = {}, usage }) => [
    ...Object.entries(flags)
      .filter(([, flag]) => flag.value)
      .map(
        ([long, flag]) =>
          `    ${spellings([[long, flag]])
            .map((word) => `${name},${word},*`)
            .join("|")}) offered="${flag.choices?.join(" ") ?? ""}" ;;`,
      ),
    `    ${name},*,-*) offered="${spellings([...Object.entries(flags), ...shared]).join(" ")}" ;;`,
    `    ${name},${name},*) offered="${subcommands(usage).join(" ")}" ;;`,
  ]);
  const takesValue = spellings(shared.filter(([, flag]) => flag.value));
  return `_briefkit() {
  local current="\${COMP_WORDS[COMP_CWORD]}" previous="\${COMP_WORDS[COMP_CWORD-1]}" name="" offered="" at
  for ((at = 1; at < COMP_CWORD; at++)); do
    case "\${COMP_WORDS[at]}" in
      ${takesValue.join("|")}) at=$((at + 1)) ;;
      -*) ;;
      *) name="\${COMP_WORDS[at]}"; break ;;
    esac
  done
  case "$name,$previous,$current" in
    ${takesValue.map((word) => `*,${word},*`).join("|")}) ;;
    ,*,-*) offered="${spellings(shared).join(" ")}" ;;
    ,*) offered="${commands.map(({ name }) => name).join(" ")}" ;;
${cases.join("\n")}
  esac
  COMPREPLY=($(compgen -W "$offered" -- "$current"))
}
complete -o default -F _briefkit briefkit`;
}

function spellings(flags: [string, Flag][]): string[] {
  return flags.flatMap(([long, { short }]) => (short ? [`--${long}`, `-${short}`] : [`--${long}`]));
}

/** The lower-case words that a usage line has after the command, such as `list|create`. */
function subcommands(usage: readonly string[]): string[] {
  const words = usage.flatMap((line) => (line.split(" ")[1] ?? "").replace(/^\[|\]$/g, "").split("|"));
  return [...new Set(words.filter((word) => /^[a-z]+$/.test(word) && word !== "dir" && word !== "flags"))];
}
