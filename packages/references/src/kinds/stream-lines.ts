import { decodeText } from "@briefkit/files";
import type { LoadContext } from "../loader.js";
import type { LineRange } from "../types.js";
import type { Excerpt } from "./file.js";
import { accepted } from "./refusal.js";

const FIRST_CHUNK_BYTES = 64 * 1024;
const CHUNK_BYTES = 2 ** 20;
// UTF-32 comes first, since its BOM starts like that of UTF-16.
const WIDE: Record<string, { bom: number[]; lineFeed: number[] }> = {
  "utf-32le": { bom: [0xff, 0xfe, 0, 0], lineFeed: [0x0a, 0, 0, 0] },
  "utf-32be": { bom: [0, 0, 0xfe, 0xff], lineFeed: [0, 0, 0, 0x0a] },
  "utf-16le": { bom: [0xff, 0xfe], lineFeed: [0x0a, 0] },
  "utf-16be": { bom: [0xfe, 0xff], lineFeed: [0, 0x0a] },
};

/** Some lines of a file of any size. It stops at the last one, and keeps nothing before the first. */
export async function streamLines(
  file: string,
  { from, to }: LineRange,
  context: LoadContext,
): Promise<Excerpt> {
  const read = async (start: number, length: number): Promise<{ chunk: Buffer; size: number }> => {
    const range = { start, length };
    const { bytes, size } = accepted(await context.files.readBytes(file, { range, signal: context.signal }));
    return { chunk: Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length), size };
  };
  const { chunk: head, size } = await read(0, FIRST_CHUNK_BYTES);
  const { bom, lineFeed } = WIDE[await encodingOf(head, size)] ?? { bom: [], lineFeed: [0x0a] };
  const kept: Buffer[] = [];
  let [line, offset, keptBytes, wholeLineBytes, endsInLineFeed] = [1, 0, 0, 0, true];

  for (let chunk = head; chunk.length > 0; chunk = (await read(offset, CHUNK_BYTES)).chunk) {
    let keepFrom = line >= from ? 0 : chunk.length;
    let end = 0;
    for (
      let next = lineEnd(chunk, 0, lineFeed);
      next > 0 && line <= to;
      next = lineEnd(chunk, end, lineFeed)
    ) {
      end = next;
      if (++line === from) keepFrom = end;
      if (line > from) wholeLineBytes = keptBytes + end - keepFrom;
    }
    const part = chunk.subarray(keepFrom, line > to ? end : chunk.length);
    if (part.length > 0) kept.push(part);
    keptBytes += part.length;
    offset += chunk.length;
    endsInLineFeed = end === chunk.length;
    if (line > to || keptBytes > context.maxBytes) break;
  }

  const cut = keptBytes > context.maxBytes;
  // The decoder needs the BOM to know UTF-16, and takes a second one in its stride.
  const bytes = Buffer.concat([Buffer.from(bom), ...kept], bom.length + (cut ? wholeLineBytes : keptBytes));
  const decoded = await decodeText(bytes);
  if (cut) return { text: decoded.ok ? decoded.text : "", encoding: "utf-8", cut };
  return { ...accepted(decoded, size), lineCount: line > to ? undefined : line - Number(endsInLineFeed) };
}

/** Throws for a binary file. The sample may end inside a character, which is no fault of the file. */
async function encodingOf(head: Buffer, size: number): Promise<string> {
  const marked = Object.entries(WIDE).find(([, { bom }]) => bom.every((byte, at) => head[at] === byte));
  if (marked) return marked[0];
  const sample = await decodeText(head.subarray(0, head.lastIndexOf(0x0a) & ~1 || head.length));
  return sample.ok || sample.code === "binary" ? accepted(sample, size).encoding : "utf-8";
}

/** The offset after the next line feed, or 0. In UTF-16, its byte also turns up inside other characters. */
function lineEnd(chunk: Buffer, from: number, lineFeed: number[]): number {
  for (let at = chunk.indexOf(0x0a, from); at >= 0; at = chunk.indexOf(0x0a, at + 1)) {
    if (lineFeed.length === 1) return at + 1;
    const unit = at - (at % lineFeed.length);
    if (lineFeed.every((byte, index) => chunk[unit + index] === byte)) return unit + lineFeed.length;
  }
  return 0;
}
