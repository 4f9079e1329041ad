// A writer in its own process: `add HOME TEXT` once, or `churn HOME` until it is killed.
import { createMemory } from "@briefkit/memory";

const [mode, homeDir, text] = process.argv.slice(2);
const memory = createMemory({ homeDir, check: false, settings: { memoryCharLimit: 100_000 } });

if (mode === "churn") {
  const counter = (await memory.read("memory")).entries.find((entry) => entry.startsWith("count "));
  for (let count = Number(counter.split(" ")[1]) + 1; ; count++) {
    await memory.replace("memory", "count ", `count ${count}`);
    process.stdout.write(`${count}\n`);
  }
}

// Permissions mean nothing to root.
if (process.env.AS_NOBODY && process.getuid() === 0) process.setuid(65534);
await memory.add("memory", text).catch((error) => process.stdout.write(error.message));
