// Ten times the input may cost at most twelve times the time and memory. `expand` and `doctor` have suites of their own.
import { cliPath, printRatio, scratchTree, sideBySide, useOf } from "../measure.mjs";
import { instructions } from "../projects.mjs";

const times = (count, make) => Array.from({ length: count }, (_, index) => make(index));
const nestedFiles = (scale) =>
  scratchTree(
    Object.fromEntries(
      times(100 * scale, (index) => [`d${index}/AGENTS.md`, instructions(5000, `Part ${index}`)]),
    ),
  );

const WORK = {
  "build, one file of 1 MB": (scale) => ({
    args: ["build"],
    cwd: scratchTree({ "AGENTS.md": instructions(1e6 * scale) }),
  }),
  "build, 90 rules": (scale) => ({
    args: ["build"],
    cwd: scratchTree(
      Object.fromEntries(
        times(90 * scale, (index) => [`.cursor/rules/${index}.mdc`, instructions(2000, `Rule ${index}`)]),
      ),
    ),
  }),
  "scan, 100 files": (scale) => ({ args: ["scan"], cwd: nestedFiles(scale) }),
  "hints, 100 calls": (scale) => ({
    args: ["hints"],
    cwd: nestedFiles(scale),
    input: times(100 * scale, (index) =>
      JSON.stringify({ tool: "read", args: { path: `d${index}/a.ts` } }),
    ).join("\n"),
  }),
  "compress, 500 tool calls": (scale) => ({
    args: ["compress", "chat.json", "--offline"],
    cwd: scratchTree({ "chat.json": JSON.stringify(times(500 * scale, toolTurn).flat()) }),
  }),
};

function toolTurn(index) {
  const call = {
    id: `call_${index}`,
    type: "function",
    function: { name: "read", arguments: `{"path":"src/file${index}.ts"}` },
  };
  return [
    { role: "user", content: `Look at file ${index}.` },
    { role: "assistant", content: null, tool_calls: [call] },
    { role: "tool", tool_call_id: call.id, content: instructions(2000, `File ${index}`) },
  ];
}

export async function run() {
  const home = scratchTree();
  for (const [label, make] of Object.entries(WORK)) {
    const peaks = {};
    const contender = (scale) => {
      const { args, ...options } = make(scale);
      return () => {
        peaks[scale] = useOf([cliPath, ...args, "--home", home], options).memory;
      };
    };
    const ms = await sideBySide({ usual: contender(1), tenfold: contender(10) }, { rounds: 5, warmUp: 1 });
    printRatio(
      `Ten times ${label}: time`,
      ms.tenfold / ms.usual,
      { atMost: 12 },
      `${ms.tenfold.toFixed(0)} ms`,
    );
    printRatio(
      `Ten times ${label}: memory`,
      peaks[10] / peaks[1],
      { atMost: 12 },
      `${peaks[10].toFixed(0)} MB`,
    );
  }
}
