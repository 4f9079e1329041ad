import buffer from "node:buffer";
import { lineAt } from "@briefkit/text";
import { refuse } from "./refusal.js";
import type { Decoded, Refusal } from "./types.js";

// As far as git looks for a NUL byte.
const SNIFF_BYTES = 8000;

/** Decodes by BOM, else as UTF-8, else by a detection that is sure. It never returns garbage. */
export async function decodeText(bytes: Uint8Array): Promise<Decoded | Refusal> {
  const marked = encodingByBom(bytes);
  if (marked?.startsWith("utf-32")) return decodeUtf32(bytes, marked);
  const sample = bytes.subarray(0, SNIFF_BYTES);
  if (!marked && sample.includes(0)) {
    const encoding = unmarkedUtf16(sample);
    const text = encoding && decodeStrictly(bytes, encoding);
    return encoding && text && !text.includes("\0") ? detected(text, encoding) : binary(bytes);
  }
  const text = decodeStrictly(bytes, marked ?? "utf-8");
  if (text !== undefined) {
    if (marked && text.slice(0, SNIFF_BYTES).includes("\0")) return binary(bytes);
    return { ok: true, text: tidy(text), encoding: marked ?? "utf-8" };
  }
  if (!marked && hasManyControls(sample)) return binary(bytes);
  const guess = marked ? undefined : (await import("./detect-encoding.js")).detectEncoding(bytes);
  if (guess) return detected(guess.text, guess.encoding);
  const lossy = new TextDecoder(marked).decode(bytes);
  const where = `line ${lineAt(lossy, lossy.indexOf("\uFFFD"))}`;
  const name = (marked ?? "utf-8").toUpperCase();
  return refuse(
    "encoding",
    `is not valid ${name} at ${where}, and no other encoding is certain`,
    bytes.length,
  );
}

/** What `decodeText` gives for most files, at once. Undefined unless the bytes are UTF-8 with no NUL. */
export function decodePlain(bytes: Uint8Array): Decoded | undefined {
  const text = bytes.includes(0) ? undefined : decodeUtf8(bytes);
  return text === undefined ? undefined : { ok: true, text: tidy(text), encoding: "utf-8" };
}

export function decodeStrictly(bytes: Uint8Array, encoding: string): string | undefined {
  try {
    if (encoding === "utf-8") return decodeUtf8(bytes);
    const decoder = new TextDecoder(encoding, { fatal: true });
    // Without `stream`, some Node 20 releases read windows-1252 as Latin-1 and lose its quotes.
    return decoder.decode(bytes, { stream: true }) + decoder.decode();
  } catch {
    return undefined;
  }
}

/** As TextDecoder does it, without a first BOM, and with nothing to set up. */
function decodeUtf8(bytes: Uint8Array): string | undefined {
  if (!buffer.isUtf8(bytes)) return undefined;
  const text = Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length).toString();
  return text.charCodeAt(0) === 0xfeff ? text.slice(1) : text;
}

/** TextDecoder has none for it. PowerShell and iconv write it on request. */
function decodeUtf32(bytes: Uint8Array, encoding: string): Decoded | Refusal {
  if (bytes.length % 4 !== 0) return binary(bytes);
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  const utf16 = Buffer.allocUnsafe(bytes.length);
  let size = 0;
  for (let at = 4; at < bytes.length; at += 4) {
    const point = view.getUint32(at, encoding === "utf-32le");
    if (point === 0 || point > 0x10ffff || (point >= 0xd800 && point <= 0xdfff)) return binary(bytes);
    if (point <= 0xffff) size = utf16.writeUInt16LE(point, size);
    else size += utf16.write(String.fromCodePoint(point), size, "utf16le");
  }
  return { ok: true, text: tidy(utf16.toString("utf16le", 0, size)), encoding };
}

function encodingByBom([a, b, c, d]: Uint8Array): string | undefined {
  if (a === 0xff && b === 0xfe && c === 0 && d === 0) return "utf-32le";
  if (a === 0 && b === 0 && c === 0xfe && d === 0xff) return "utf-32be";
  if (a === 0xef && b === 0xbb && c === 0xbf) return "utf-8";
  if (a === 0xff && b === 0xfe) return "utf-16le";
  return a === 0xfe && b === 0xff ? "utf-16be" : undefined;
}

/** Mostly Latin text in UTF-16 has a NUL beside nearly every printable byte, always on the same side. */
function unmarkedUtf16(sample: Uint8Array): string | undefined {
  let [little, big] = [0, 0];
  for (let at = 0; at + 1 < sample.length; at += 2) {
    const [first = 0, second = 0] = [sample[at], sample[at + 1]];
    if (second === 0 && !isControl(first)) little++;
    if (first === 0 && !isControl(second)) big++;
  }
  const needed = Math.max(4, (sample.length / 2) * 0.9);
  return little >= needed ? "utf-16le" : big >= needed ? "utf-16be" : undefined;
}

function isControl(byte: number): boolean {
  return byte < 0x09 || (byte > 0x0d && byte < 0x20 && byte !== 0x1b);
}

function hasManyControls(sample: Uint8Array): boolean {
  return sample.filter(isControl).length > sample.length / 50;
}

function binary(bytes: Uint8Array): Refusal {
  return refuse("binary", "is binary, not text", bytes.length);
}

function detected(text: string, encoding: string): Decoded {
  const message = `is not UTF-8, and was read as ${encoding}`;
  const fix = "Save it as UTF-8: other agents may skip it.";
  return {
    ok: true,
    text: tidy(text),
    encoding,
    notice: { level: "info", code: "encoding-detected", message, fix },
  };
}

function tidy(text: string): string {
  // A tool that adds a BOM to a file that has one leaves two.
  const bare = text.charCodeAt(0) === 0xfeff ? text.slice(1) : text;
  if (!bare.includes("\r")) return bare;
  return bare.includes("\n") ? bare.replace(/\r\r?\n/g, "\n") : bare.replaceAll("\r", "\n");
}
