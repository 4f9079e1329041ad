const MIN_LENGTH = 6;
// Longer ones are encoded data.
const MAX_LENGTH = 160;

const LOWER = 1;
const UPPER = 2;
const DIGIT = 4;
const JOINER = 8; // _ . /
const DASH = 16; // - @ # ~
const SCRATCH_CHARS = 16_384;
const HYPHEN = 0x2d;
const COLON = 0x3a;
const BACKSLASH = 0x5c;
// Accented Latin, Greek and Cyrillic count as letters. Scripts without spaces would glue prose to a name.
const LAST_LETTER = 0x52f;

/** `isField`: the word names a field of JSON. */
type Visit = (word: string, isField: boolean) => void;

let classes: Uint8Array | undefined;

function buildClasses(): Uint8Array {
  const table = new Uint8Array(LAST_LETTER + 1).fill(LOWER, 0xc0);
  table.fill(LOWER, 0x61, 0x7b).fill(UPPER, 0x41, 0x5b).fill(DIGIT, 0x30, 0x3a);
  for (const char of "_./") table[char.charCodeAt(0)] = JOINER;
  for (const char of "-@#~") table[char.charCodeAt(0)] = DASH;
  return table;
}

/** Visits each word of six or more characters with a slash, dot, underscore, digit or inner capital. */
export function eachIdentifier(text: string, visit: Visit): void {
  classes ??= buildClasses();
  const table = classes;
  const isJson = text.startsWith("{") || text.startsWith("[{");
  const { bytes, length } = encode(text);
  // How far the offset in bytes is ahead of that in the text.
  let ahead = 0;
  let start = 0;
  let seen = 0;
  for (let at = 0; at <= length; at++) {
    const byte = at < length ? (bytes[at] as number) : 0;
    const offset = at - ahead;
    let kind = table[byte] as number;
    if (byte >= 0x80) {
      const unit = text.charCodeAt(offset);
      kind = unit > LAST_LETTER ? 0 : (table[unit] as number);
      at += byte < 0xe0 ? 1 : byte < 0xf0 ? 2 : 3;
      ahead += byte < 0xe0 ? 1 : 2;
    }
    if (kind !== 0) {
      seen |= kind;
      continue;
    }
    // Most words are short or all lower case, and end here.
    if (offset - start >= MIN_LENGTH && seen > LOWER) visitIfShaped(text, start, offset, isJson, visit);
    // In JSON, the letter of an escape is no part of the next word.
    if (byte === BACKSLASH && isJson && at + 1 < length && (bytes[at + 1] as number) < 0x80) at++;
    start = at + 1 - ahead;
    seen = 0;
  }
}

let scratch: { encoder: InstanceType<typeof TextEncoder>; bytes: Uint8Array } | undefined;

/** Bytes are several times faster to read than a string. They hold until the next call. */
function encode(text: string): { bytes: Uint8Array; length: number } {
  scratch ??= { encoder: new TextEncoder(), bytes: new Uint8Array(3 * SCRATCH_CHARS) };
  const { encoder, bytes } = scratch;
  if (text.length <= SCRATCH_CHARS) return { bytes, length: encoder.encodeInto(text, bytes).written };
  const own = encoder.encode(text);
  return { bytes: own, length: own.length };
}

function visitIfShaped(text: string, from: number, to: number, isJson: boolean, visit: Visit): void {
  const table = classes as Uint8Array;
  let start = from;
  let end = to;
  while (text.charCodeAt(start) === HYPHEN) start++;
  // A word ends before a trailing full stop, slash or dash.
  while (end > start && (table[text.charCodeAt(end - 1)] as number) >= JOINER && text[end - 1] !== "_") end--;
  if (end - start < MIN_LENGTH || end - start > MAX_LENGTH) return;
  let seen = (table[text.charCodeAt(start)] as number) & ~UPPER;
  for (let at = start + 1; at < end; at++) seen |= table[text.charCodeAt(at)] as number;
  if (seen & (UPPER | DIGIT | JOINER) && seen & (LOWER | UPPER | DIGIT)) {
    visit(text.slice(start, end), isJson && !(seen & DIGIT) && text.charCodeAt(end + 1) === COLON);
  }
}
