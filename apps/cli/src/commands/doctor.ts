import { type Command, usageError } from "../command.js";

export const command: Command = {
  usage: ["doctor"],
  maxArgs: 0,
  examples: ["doctor"],
  run: () => Promise.reject(usageError("doctor is not built yet")),
};
