import { type Command, usageError } from "../command.js";

export const command: Command = {
  usage: ["init"],
  maxArgs: 0,
  examples: ["init"],
  run: () => Promise.reject(usageError("init is not built yet")),
};
