import { type Command, usageError } from "../command.js";

export const command: Command = {
  usage: ["scan"],
  maxArgs: 0,
  examples: ["scan"],
  run: () => Promise.reject(usageError("scan is not built yet")),
};
