import { type Command, usageError } from "../command.js";

export const command: Command = {
  usage: ["personality"],
  maxArgs: 0,
  examples: ["personality"],
  run: () => Promise.reject(usageError("personality is not built yet")),
};
