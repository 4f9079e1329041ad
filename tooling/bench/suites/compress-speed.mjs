// Compression without a model, against parsing and printing the same conversation.
import fs from "node:fs";
import path from "node:path";
import { compress, countConversation } from "@briefkit/compression";
import { printRatio } from "../measure.mjs";

const ROUNDS = 3;
// Short runs share the processor with the compiler for longer, and vary more.
const SHORT_ROUNDS = 11;

/** A coding session in which every turn brings new files and names, so that nothing repeats. */
function session(tokens) {
  const turn = (n) => {
    const file = `src/area${n % 97}/module_${n}.ts`;
    const code = Array.from({ length: 24 }, (_, line) =>
      line % 4 === 0
        ? `export function handleCase${n}x${line}(request: Request): Reply {`
        : `  // The reply is built from the store, which may be empty.\n  return store.lookup(request.key, ${line});`,
    ).join("\n");
    const step = (id, name, input, output) => [
      {
        role: "assistant",
        content: `Next I look at ${file}.`,
        tool_calls: [{ id, type: "function", function: { name, arguments: JSON.stringify(input) } }],
      },
      { role: "tool", tool_call_id: id, content: output },
    ];
    return [
      { role: "user", content: `Please fix the lookup in ${file} for ticket ${n}.` },
      ...step(`r${n}`, "read_file", { path: file }, code),
      ...step(
        `e${n}`,
        "edit_file",
        { path: file, old_string: code.slice(0, 200), new_string: code.slice(200, 500) },
        "Edited.",
      ),
      ...step(
        `t${n}`,
        "terminal",
        { command: `npm test -- ${file}` },
        `${"ok - a case of the lookup holds\n".repeat(20)}20 passed`,
      ),
      { role: "assistant", content: `The lookup in ${file} now handles an empty store, and its tests pass.` },
    ];
  };
  const turns = Math.ceil(tokens / countConversation(turn(1000)).total);
  return Array.from({ length: turns }, (_, n) => turn(n)).flat();
}

/** Processor time, since a busy machine interrupts the longer contender more often. `batch` runs make a round. */
async function compare(label, text, contextLength, batch) {
  const conversation = JSON.parse(text);
  const time = async (work) => {
    const start = process.cpuUsage();
    for (let run = 0; run < batch; run++) await work();
    const { user, system } = process.cpuUsage(start);
    return (user + system) / 1000 / batch;
  };
  const rounds = [];
  const count = batch > 2 ? SHORT_ROUNDS : ROUNDS;
  for (let round = 0; round <= count; round++) {
    const ours = await time(() => compress(conversation, { contextLength }));
    rounds.push({ ours, ratio: ours / (await time(() => JSON.stringify(JSON.parse(text)))) });
  }
  // The first round warms up.
  const median = (key) =>
    rounds
      .slice(1)
      .map((round) => round[key])
      .sort((a, b) => a - b)[count >> 1];
  printRatio(
    `${label} / JSON.parse + stringify`,
    median("ratio"),
    { atMost: 10 },
    `${median("ours").toFixed(1)} ms`,
  );
  return median("ours");
}

export async function run({ corpus }) {
  const folder = corpus && path.join(corpus, "conversations");
  for (const name of folder && fs.existsSync(folder) ? fs.readdirSync(folder).sort() : []) {
    const text = JSON.stringify(JSON.parse(fs.readFileSync(path.join(folder, name), "utf8")));
    // The window at which this conversation would reach the threshold.
    await compare(name, text, 2 * countConversation(JSON.parse(text)).total, Math.ceil(2e6 / text.length));
  }
  const small = await compare("1 million tokens", JSON.stringify(session(1e6)), 128_000, 2);
  const large = await compare("10 million tokens", JSON.stringify(session(1e7)), 128_000, 1);
  printRatio("10 million tokens / 1 million", large / small, { atMost: 12 });
}
