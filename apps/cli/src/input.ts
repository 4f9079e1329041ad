import { createFiles, decodeText } from "@briefkit/files";
import { BriefkitError, formatSize } from "@briefkit/text";
import type { Invocation } from "./command.js";

const DEFAULT_MAX_BYTES = 16 * 2 ** 20;

/** Reads a file that the user named, or standard input for `-`, in any encoding that we read. */
export async function readInput(
  invocation: Invocation,
  name: string,
  maxBytes: number = DEFAULT_MAX_BYTES,
): Promise<string> {
  const result =
    name === "-"
      ? await decodeText(await readStandardInput(maxBytes))
      : await createFiles({ root: invocation.cwd }).readText(invocation.resolve(name), {
          origin: "user",
          maxBytes,
        });
  if (result.ok) return result.text;
  throw new BriefkitError(result.code, result.reason, { path: name === "-" ? "standard input" : name });
}

async function readStandardInput(maxBytes: number): Promise<Uint8Array> {
  const chunks: Buffer[] = [];
  let size = 0;
  for await (const chunk of process.stdin as AsyncIterable<Buffer>) {
    size += chunk.length;
    if (size > maxBytes) {
      throw new BriefkitError("too-large", `is over the limit of ${formatSize(maxBytes)}`, {
        path: "standard input",
      });
    }
    chunks.push(chunk);
  }
  return Buffer.concat(chunks);
}
