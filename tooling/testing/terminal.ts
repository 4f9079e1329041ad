import { spawnSync } from "node:child_process";

/** Put before a command, it runs that in a real terminal. */
export const IN_PTY = [
  "python3",
  "-c",
  "import os, pty, sys; sys.exit(os.waitstatus_to_exitcode(pty.spawn(sys.argv[1:])))",
];
export const hasPty = spawnSync("python3", ["-c", "import os, pty; os.waitstatus_to_exitcode"]).status === 0;
