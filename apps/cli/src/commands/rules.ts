import { type Command, usageError } from "../command.js";

export const command: Command = {
  usage: ["rules"],
  maxArgs: 0,
  examples: ["rules"],
  run: () => Promise.reject(usageError("rules is not built yet")),
};
