// Preloaded by `useOf`: writes the process's peak memory and all that it read, in MB, to descriptor 3.
const fs = require("node:fs");

const counter = (file, pattern) =>
  process.platform === "linux" ? pattern.exec(fs.readFileSync(file, "utf8"))[1] : undefined;

process.on("exit", () => {
  // On Linux, maxRSS would count the benchmark's own memory, which the child has until it starts Node.
  const peak = counter("/proc/self/status", /VmHWM:\s*(\d+)/) ?? process.resourceUsage().maxRSS;
  const read = counter("/proc/self/io", /char: (\d+)/) / 1e6;
  fs.writeSync(3, JSON.stringify({ memory: (peak * 1024) / 1e6, read }));
});
