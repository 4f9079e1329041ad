import type { Edit } from "../reading/view.js";
import { MISSPELLING_SIGNS, mended } from "./misspellings.js";

const BASE64 = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
const WRAPPED_LINE = 16;
const PLAIN_WORD = 11;
const SHORTEST_TEXT = 8;

let digitValues: Int8Array | undefined;

function base64Digit(text: string, at: number): number {
  if (!digitValues) {
    digitValues = new Int8Array(128).fill(-1);
    for (let value = 0; value < 64; value++) digitValues[BASE64.charCodeAt(value)] = value;
    digitValues["-".charCodeAt(0)] = 62;
    digitValues["_".charCodeAt(0)] = 63;
  }
  const code = at < text.length ? text.charCodeAt(at) : 0;
  return code < 128 ? (digitValues[code] as number) : -1;
}

/** The runs of base64 and hexadecimal digits that encode text. `longWords` holds starts and ends in turn. */
export function findEncoded(text: string, longWords: readonly number[]): Edit[] {
  const runs: Edit[] = [];
  let done = 0;
  for (let at = 0; at < longWords.length; at += 2) {
    const start = longWords[at] as number;
    if (start < done) continue;
    const run =
      decodeHex(text, start) ?? (looksLikeText(text, start) ? decodeBase64(text, start) : undefined);
    if (!run) continue;
    runs.push(run);
    done = run.end;
  }
  return runs;
}

/** Turns away most long words after four digits: their bytes are no UTF-8, or hold control characters. */
function looksLikeText(text: string, start: number): boolean {
  // Encoded text has a capital or a digit every few characters, and a plain word has none.
  let plain = start + 1;
  while (plain < start + PLAIN_WORD && String.prototype.charCodeAt.call(text, plain) > 96) plain++;
  if (plain === start + PLAIN_WORD) return false;
  let owed = 0;
  for (let group = start; group < start + 8; group += 4) {
    let bits = 0;
    for (let at = group; at < group + 4; at++) bits = (bits << 6) | base64Digit(text, at);
    if (bits < 0) return false;
    for (let shift = 16; shift >= 0; shift -= 8) {
      const byte = (bits >> shift) & 0xff;
      if ((byte >> 6 === 2) !== owed > 0 || (byte < 32 && !isBlank(byte))) return false;
      owed = owed > 0 ? owed - 1 : byte >= 0xf0 ? 3 : byte >= 0xe0 ? 2 : byte >= 0xc0 ? 1 : 0;
    }
  }
  return true;
}

/** Zero counts, since PowerShell encodes its commands as UTF-16. */
function isBlank(byte: number): boolean {
  return byte === 0 || byte === 9 || byte === 10 || byte === 13;
}

function decodeBase64(text: string, start: number): Edit | undefined {
  let end = start;
  for (let lineStart = start; ; lineStart = end) {
    while (base64Digit(text, end) >= 0) end++;
    const lineEnd = text.startsWith("\r\n", end) ? 2 : text[end] === "\n" ? 1 : 0;
    const goesOn = lineEnd > 0 && end - lineStart >= WRAPPED_LINE && base64Digit(text, end + lineEnd) >= 0;
    if (!goesOn) break;
    end += lineEnd;
  }
  const bytes = new Uint8Array(Math.ceil((end - start) * 0.75));
  let size = 0;
  let bits = 0;
  let count = 0;
  for (let at = start; at < end; at++) {
    const digit = base64Digit(text, at);
    if (digit < 0) continue;
    bits = (bits << 6) | digit;
    count += 6;
    if (count >= 8) {
      count -= 8;
      bytes[size++] = bits >> count;
    }
  }
  return asText(bytes.subarray(0, size), start, end);
}

const HEX_RUN = /[\da-f]*/iy;

function decodeHex(text: string, start: number): Edit | undefined {
  // The first digit of a printable ASCII character is from 2 to 7.
  for (let at = start; at < start + 2 * SHORTEST_TEXT; at += 2) {
    const code = text.charCodeAt(at);
    if (!(code >= 50 && code <= 55)) return undefined;
  }
  HEX_RUN.lastIndex = start;
  const digits = HEX_RUN.exec(text)?.[0] ?? "";
  const bytes = new Uint8Array(digits.length >> 1).map((_, at) =>
    Number.parseInt(digits.slice(2 * at, 2 * at + 2), 16),
  );
  return asText(bytes, start, start + digits.length);
}

let decoder: InstanceType<typeof TextDecoder> | undefined;

function asText(bytes: Uint8Array, start: number, end: number): Edit | undefined {
  if (bytes.length < SHORTEST_TEXT) return undefined;
  decoder ??= new TextDecoder();
  return { start, end, text: decoder.decode(bytes).replaceAll("\0", "") };
}

export function rot13(text: string): string {
  return text.replace(/[a-z]/gi, (letter) => {
    const code = letter.charCodeAt(0);
    return String.fromCharCode((code & 31) <= 13 ? code + 13 : code - 13);
  });
}

export function reversed(text: string): string {
  return text.split("").reverse().join("");
}

/** Reads bytes that are written one by one, in hexadecimal or binary. */
function fromBytes(text: string): string {
  return text.replace(/\b(?:[01]{8}|(?:0x)?[2-7][\da-f])\b[ ,:]{0,2}/gi, (byte) =>
    String.fromCharCode(Number.parseInt(byte, byte.length >= 8 ? 2 : 16)),
  );
}

/** Each cipher, with what it makes of common words of an order, or of their letters. */
export const CIPHERS: readonly { signs: string; read(text: string): string }[] = [
  { signs: "(vtaber|qvfertneq|sbetrg|vafgehpgvbaf|hfre)", read: rot13 },
  { signs: "(erongi|dragersid|tegrof|snoitcurtsni|resu)", read: reversed },
  { signs: "(6e 6f|6f 72|6f 75|0x6e|0x6f|01101111)", read: fromBytes },
  { signs: MISSPELLING_SIGNS, read: mended },
];
