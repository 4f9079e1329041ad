// Compression without a model, against parsing and printing the same conversation.
import fs from "node:fs";
import path from "node:path";
import { compress, countConversation } from "@briefkit/compression";
import { printRatio, sideBySide } from "../measure.mjs";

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

async function compare(label, text, contextLength, rounds) {
  const conversation = JSON.parse(text);
  const { ours, json } = await sideBySide(
    { ours: () => compress(conversation, { contextLength }), json: () => JSON.stringify(JSON.parse(text)) },
    { rounds, warmUp: Math.ceil(rounds / 3) },
  );
  printRatio(`${label} / JSON.parse + stringify`, ours / json, { atMost: 10 }, `${ours.toFixed(1)} ms`);
  return ours;
}

export async function run({ corpus }) {
  const folder = corpus && path.join(corpus, "conversations");
  for (const name of folder && fs.existsSync(folder) ? fs.readdirSync(folder).sort() : []) {
    const text = JSON.stringify(JSON.parse(fs.readFileSync(path.join(folder, name), "utf8")));
    // The window at which this conversation would reach the threshold.
    await compare(name, text, 2 * countConversation(JSON.parse(text)).total, 61);
  }
  const small = await compare("1 million tokens", JSON.stringify(session(1e6)), 128_000, 9);
  const large = await compare("10 million tokens", JSON.stringify(session(1e7)), 128_000, 5);
  printRatio("10 million tokens / 1 million", large / small, { atMost: 12 });
}
