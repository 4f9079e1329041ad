import { type Command, usageError } from "../command.js";

export const command: Command = {
  usage: ["mcp"],
  maxArgs: 0,
  examples: ["mcp"],
  run: () => Promise.reject(usageError("mcp is not built yet")),
};
