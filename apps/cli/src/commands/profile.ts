import { type Command, usageError } from "../command.js";

export const command: Command = {
  usage: ["profile"],
  maxArgs: 0,
  examples: ["profile"],
  run: () => Promise.reject(usageError("profile is not built yet")),
};
