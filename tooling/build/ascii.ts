/** Escapes all that is not ASCII in JSON or minified code, so that reading it needs no decoding. */
export function asAscii(source: string): string {
  return source.replace(/[\x80-\uffff]/g, (char) => `\\u${char.charCodeAt(0).toString(16).padStart(4, "0")}`);
}
