const MIN_LENGTH = 6;
// Longer ones are encoded data.
const MAX_LENGTH = 160;

const LOWER = 1;
const UPPER = 2;
const DIGIT = 4;
const JOINER = 8; // _ . /
const DASH = 16; // - @ # ~
const BACKSLASH = 0x5c;
// Accented Latin, Greek and Cyrillic count as letters. Scripts without spaces would glue prose to a name.
const LAST_LETTER = 0x52f;

let classes: Uint8Array | undefined;

function buildClasses(): Uint8Array {
  const table = new Uint8Array(LAST_LETTER + 1).fill(LOWER, 0xc0);
  table.fill(LOWER, 0x61, 0x7b).fill(UPPER, 0x41, 0x5b).fill(DIGIT, 0x30, 0x3a);
  for (const char of "_./") table[char.charCodeAt(0)] = JOINER;
  for (const char of "-@#~") table[char.charCodeAt(0)] = DASH;
  return table;
}

/** Visits each word of six or more characters with a slash, dot, underscore, digit or inner capital. `isField`: it names a field of JSON. */
export function eachIdentifier(text: string, visit: (word: string, isField: boolean) => void): void {
  classes ??= buildClasses();
  const table = classes;
  const isJson = text.startsWith("{") || text.startsWith("[{");
  const { length } = text;
  for (let at = 0; at < length; at++) {
    let unit = text.charCodeAt(at);
    const first = unit > LAST_LETTER ? 0 : (table[unit] as number);
    if (first === 0 || unit === 0x2d) {
      // In JSON, the letter of an escape is no part of the next word.
      if (isJson && unit === BACKSLASH) at++;
      continue;
    }
    const start = at;
    let end = at + 1;
    let seen = first & ~UPPER;
    let inWord = 0;
    for (at++; at < length; at++) {
      unit = text.charCodeAt(at);
      const kind = unit > LAST_LETTER ? 0 : (table[unit] as number);
      if (kind === 0) break;
      seen |= kind;
      // A word ends before a trailing full stop, slash or dash.
      if (kind < JOINER || unit === 0x5f) {
        end = at + 1;
        inWord = seen;
      }
    }
    at--;
    const isShaped = inWord & (UPPER | DIGIT | JOINER) && inWord & (LOWER | UPPER | DIGIT);
    if (isShaped && end - start >= MIN_LENGTH && end - start <= MAX_LENGTH) {
      visit(text.slice(start, end), isJson && !(inWord & DIGIT) && text.startsWith('":', end));
    }
  }
}
