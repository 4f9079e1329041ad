import { serveMcp } from "@briefkit/bridges";
import { version } from "../../package.json";
import type { Command } from "../command.js";
import { printNotices } from "../output.js";

export const command: Command = {
  usage: ["mcp [flags]"],
  maxArgs: 0,
  examples: ["mcp", "mcp -C ~/code/shop -p work"],
  async run({ sessionOptions }) {
    await serveMcp({ ...sessionOptions, version, onNotice: (notice) => printNotices([notice]) });
    return 0;
  },
};
