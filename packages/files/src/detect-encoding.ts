import chardet from "chardet";
import { decodeStrictly } from "./decode.js";

const SAMPLE_BYTES = 64 * 1024;
// Detection is statistics, and is wrong on very short files.
const MIN_BYTES = 40;
const MIN_CONFIDENCE = 25;
const RIVAL_SHARE = 0.8;
const C1_CONTROL = /[\x80-\x9f]/;

/** A legacy encoding, only when it is clearly ahead of every one that would give another text. */
export function detectEncoding(bytes: Uint8Array): { encoding: string; text: string } | undefined {
  if (bytes.length < MIN_BYTES || isDamagedUtf8(bytes)) return undefined;
  const start = Math.max(0, bytes.findIndex((byte) => byte > 0x7f) - SAMPLE_BYTES / 2);
  let best: { encoding: string; text: string; confidence: number } | undefined;
  for (const { name, confidence } of chardet.analyse(bytes.subarray(start, start + SAMPLE_BYTES))) {
    if (confidence < (best ? best.confidence * RIVAL_SHARE : MIN_CONFIDENCE)) break;
    const encoding = name.toLowerCase();
    const text = encoding.startsWith("utf") ? undefined : decodeStrictly(bytes, encoding);
    if (text === undefined || C1_CONTROL.test(text)) continue;
    if (best && text !== best.text) return undefined;
    best ??= { encoding, text, confidence };
  }
  return best && fitsItsScript(best.text) ? best : undefined;
}

/** Read as a legacy encoding, UTF-8 with a stray byte would have every other accent garbled. */
function isDamagedUtf8(bytes: Uint8Array): boolean {
  const lossy = new TextDecoder().decode(bytes);
  const damaged = lossy.length - lossy.replaceAll("\uFFFD", "").length;
  const sound = lossy.replace(/[ -\x7f\s\uFFFD]+/g, "").length;
  return sound >= damaged;
}

/** English around another script scores well as Latin-1, and the rest comes out as runs of accents. */
function fitsItsScript(text: string): boolean {
  return !/[\xa1-\xb6\xb8-\u017f]{4}/.test(text);
}
