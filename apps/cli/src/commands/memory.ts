import { type Command, usageError } from "../command.js";

export const command: Command = {
  usage: ["memory"],
  maxArgs: 0,
  examples: ["memory"],
  run: () => Promise.reject(usageError("memory is not built yet")),
};
