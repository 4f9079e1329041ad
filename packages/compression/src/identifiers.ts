const MIN_LENGTH = 6;
// Longer ones are encoded data.
export const MAX_LENGTH = 160;

const LOWER = 1;
const UPPER = 2;
const DIGIT = 4;
const JOINER = 8; // _ . /
const DASH = 16; // - @ # ~
const SCRATCH_BYTES = 65_536;
const SPACE = 0x20;
const HYPHEN = 0x2d;
const SLASH = 0x2f;
const COLON = 0x3a;
const BACKSLASH = 0x5c;
const UNDERSCORE = 0x5f;
const ANY_LETTER = 0x61;
// Accented Latin, Greek and Cyrillic count as letters. Scripts without spaces would glue prose to a name.
const FIRST_LETTER = 0xc0;
const LAST_LETTER = 0x52f;

/** `isField`: the word names a field of JSON. */
type Visit = (word: string, isField: boolean) => void;

let tools: ReturnType<typeof buildTools> | undefined;

function buildTools() {
  const kinds = new Uint8Array(0x100).fill(LOWER, 0x61, 0x7b).fill(UPPER, 0x41, 0x5b).fill(DIGIT, 0x30, 0x3a);
  for (const char of "_./") kinds[char.charCodeAt(0)] = JOINER;
  for (const char of "-@#~") kinds[char.charCodeAt(0)] = DASH;
  return { kinds, encoder: new TextEncoder(), scratch: new Uint8Array(SCRATCH_BYTES) };
}

/** Visits each word of six or more characters with a slash, dot, underscore, digit or inner capital. */
export function eachIdentifier(text: string, visit: Visit, onTooLong?: () => void): void {
  const { length } = text;
  if (length < MIN_LENGTH) return;
  tools ??= buildTools();
  const { kinds } = tools;
  const bytes = toAscii(text, tools);
  const isJson = text.startsWith("{") || text.startsWith("[{");
  // A word that is long enough covers one of every six places, so the other five need no look.
  for (let probe = MIN_LENGTH - 1; probe < length; probe += MIN_LENGTH) {
    let seen = kinds[bytes[probe] as number] as number;
    if (seen === 0) continue;
    let start = probe;
    for (; start > 0; start--) {
      const kind = kinds[bytes[start - 1] as number] as number;
      if (kind === 0) break;
      seen |= kind;
    }
    for (let kind = seen; kind !== 0; kind = kinds[bytes[++probe] as number] as number) seen |= kind;
    if (probe - start < MIN_LENGTH || seen === LOWER) continue;

    // In JSON, the letter of an escape is no part of the next word.
    if (isJson && isEscaped(bytes, start)) start++;
    while (bytes[start] === HYPHEN) start++;
    // A word ends before a trailing full stop, slash or dash.
    let end = probe;
    while (
      end > start &&
      (kinds[bytes[end - 1] as number] as number) >= JOINER &&
      bytes[end - 1] !== UNDERSCORE
    )
      end--;
    if (end - start > MAX_LENGTH) onTooLong?.();
    if (end - start < MIN_LENGTH || end - start > MAX_LENGTH) continue;
    seen = (kinds[bytes[start] as number] as number) & ~UPPER;
    for (let at = start + 1; at < end; at++) seen |= kinds[bytes[at] as number] as number;
    if (seen & (UPPER | DIGIT | JOINER) && seen & (LOWER | UPPER | DIGIT)) {
      const isField = isJson && !(seen & DIGIT) && end < length && bytes[end + 1] === COLON;
      visit(text.slice(withScheme(bytes, kinds, start), end), isField);
    }
  }
}

/** One byte for each code unit, and two spaces after them. Bytes are several times faster to read than a string. */
function toAscii(text: string, { encoder, scratch }: ReturnType<typeof buildTools>): Uint8Array {
  const { length } = text;
  const bytes = length + 2 <= scratch.length ? scratch : new Uint8Array(length + 2);
  const { read, written } = encoder.encodeInto(text, bytes);
  if (read !== length || written !== length) {
    for (let at = 0; at < length; at++) {
      const unit = text.charCodeAt(at);
      bytes[at] = unit < 0x80 ? unit : unit >= FIRST_LETTER && unit <= LAST_LETTER ? ANY_LETTER : SPACE;
    }
  }
  bytes[length] = bytes[length + 1] = SPACE;
  return bytes;
}

function isEscaped(bytes: Uint8Array, at: number): boolean {
  let from = at;
  while (from > 0 && bytes[from - 1] === BACKSLASH) from--;
  return (at - from) % 2 === 1;
}

/** Where a word starts once an address has its `https:` back. */
function withScheme(bytes: Uint8Array, kinds: Uint8Array, start: number): number {
  if (start < 2 || bytes[start] !== SLASH || bytes[start + 1] !== SLASH || bytes[start - 1] !== COLON)
    return start;
  let from = start - 1;
  while (
    from > 0 &&
    (kinds[bytes[from - 1] as number] as number) & (LOWER | DIGIT) &&
    bytes[from - 2] !== BACKSLASH
  )
    from--;
  return from;
}
