import { type Command, usageError } from "../command.js";

export const command: Command = {
  usage: ["explain"],
  maxArgs: 0,
  examples: ["explain"],
  run: () => Promise.reject(usageError("explain is not built yet")),
};
