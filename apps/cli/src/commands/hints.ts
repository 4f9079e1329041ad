import { type Command, usageError } from "../command.js";

export const command: Command = {
  usage: ["hints"],
  maxArgs: 0,
  examples: ["hints"],
  run: () => Promise.reject(usageError("hints is not built yet")),
};
