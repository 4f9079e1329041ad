/** A file's text with its line ends as they are, and the way back to the same bytes. */
export interface EditableText {
  text: string;
  /** The line end that new lines should have. */
  eol: "\n" | "\r\n";
  /** In the file's own encoding, with its BOM. */
  encode(text: string): Uint8Array;
}

/** Decodes UTF-8, or UTF-16 with a BOM. Gives nothing for bytes that an edit could not write back exactly. */
export function decodeForEditing(bytes: Uint8Array): EditableText | undefined {
  const [first, second] = bytes;
  const encoding =
    first === 0xff && second === 0xfe ? "utf-16le" : first === 0xfe && second === 0xff ? "utf-16be" : "utf-8";
  let whole: string;
  try {
    whole = new TextDecoder(encoding, { fatal: true, ignoreBOM: true }).decode(bytes);
  } catch {
    return undefined;
  }
  if (whole.includes("\0")) return undefined;
  const bom = /^\uFEFF*/.exec(whole)?.[0] ?? "";
  return {
    text: whole.slice(bom.length),
    eol: whole[whole.indexOf("\n") - 1] === "\r" ? "\r\n" : "\n",
    encode(text) {
      const encoded = Buffer.from(bom + text, encoding === "utf-8" ? "utf8" : "utf16le");
      return encoding === "utf-16be" ? encoded.swap16() : encoded;
    },
  };
}
