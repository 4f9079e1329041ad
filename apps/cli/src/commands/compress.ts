import { type Command, usageError } from "../command.js";

export const command: Command = {
  usage: ["compress"],
  maxArgs: 0,
  examples: ["compress"],
  run: () => Promise.reject(usageError("compress is not built yet")),
};
