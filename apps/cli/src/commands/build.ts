import { type Command, usageError } from "../command.js";

export const command: Command = {
  usage: ["build"],
  maxArgs: 0,
  examples: ["build"],
  run: () => Promise.reject(usageError("build is not built yet")),
};
