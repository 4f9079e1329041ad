import fs from "node:fs";
import path from "node:path";
import v8 from "node:v8";
import vm from "node:vm";
import { createSession } from "@briefkit/session";
import { printRatio, sideBySide } from "../measure.mjs";
import { usualHome, usualProject } from "../projects.mjs";

const SESSIONS = 1000;

export async function run() {
  const [home, cwd] = [usualHome(), usualProject()];
  const { report } = await createSession({ cwd, home });
  const files = [...report.files.map((file) => path.resolve(cwd, file.path)), path.join(home, "config.yaml")];
  const ms = await sideBySide(
    {
      read: async () => {
        for (const file of files) new TextDecoder().decode(await fs.promises.readFile(file));
      },
      session: () => createSession({ cwd, home }),
    },
    { rounds: 301, warmUp: 100 },
  );
  const detail = `${ms.session.toFixed(2)} ms against ${ms.read.toFixed(2)} ms for ${files.length} files`;
  printRatio(
    "a warm createSession, against fs.promises.readFile",
    ms.session / ms.read,
    { atMost: 10 },
    detail,
  );
  await holdMany(cwd);
}

async function holdMany(cwd) {
  v8.setFlagsFromString("--expose-gc");
  const collect = vm.runInNewContext("gc");
  const measure = () => {
    collect();
    return { heap: process.memoryUsage().heapUsed, handles: fs.readdirSync("/dev/fd").length };
  };
  const homes = Array.from({ length: SESSIONS }, (_, index) => usualHome(`number ${index}`));
  const before = measure();
  const sessions = await Promise.all(homes.map((home) => createSession({ cwd, home })));
  const after = measure();
  const mixedUp = sessions.filter(
    (session, index) => !session.systemPrompt.startsWith(`You are number ${index},`),
  );
  const each = (after.heap - before.heap) / SESSIONS / 1000;
  console.log(
    `${SESSIONS} sessions at once: ${each.toFixed(0)} KB of heap each, ` +
      `${after.handles - before.handles} handles left open, ${mixedUp.length} with another's identity`,
  );
}
