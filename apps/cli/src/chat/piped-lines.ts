import { BriefkitError } from "@briefkit/text";

const MAX_LINE_MIB = 16;

/** The lines of standard input as they come: in UTF-8, or in UTF-16 after a BOM. */
export async function* pipedLines(): AsyncGenerator<string> {
  let decoder: InstanceType<typeof TextDecoder> | undefined;
  let rest = "";
  for await (const chunk of process.stdin as AsyncIterable<Buffer>) {
    decoder ??= new TextDecoder(chunk[0] === 0xff ? "utf-16le" : chunk[0] === 0xfe ? "utf-16be" : "utf-8");
    const [first = "", ...others] = decoder.decode(chunk, { stream: true }).split("\n");
    rest += first;
    if (rest.length > MAX_LINE_MIB * 2 ** 20)
      throw new BriefkitError("too-large", `has a line over the limit of ${MAX_LINE_MIB} MiB`, {
        path: "standard input",
      });
    for (const next of others) {
      yield rest.replace(/\r$/, "");
      rest = next;
    }
  }
  yield rest + (decoder?.decode() ?? "");
}
