import { type Command, usageError } from "../command.js";

export const command: Command = {
  usage: ["hook"],
  maxArgs: 0,
  examples: ["hook"],
  run: () => Promise.reject(usageError("hook is not built yet")),
};
