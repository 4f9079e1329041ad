import { type Command, usageError } from "../command.js";

export const command: Command = {
  usage: ["expand"],
  maxArgs: 0,
  examples: ["expand"],
  run: () => Promise.reject(usageError("expand is not built yet")),
};
