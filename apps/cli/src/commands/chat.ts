import { type Command, usageError } from "../command.js";

export const command: Command = {
  usage: ["chat"],
  maxArgs: 0,
  examples: ["chat"],
  run: () => Promise.reject(usageError("chat is not built yet")),
};
