export function asUtf32(text: string, order: "LE" | "BE"): Buffer {
  const points = Uint32Array.from(`\uFEFF${text}`, (char) => char.codePointAt(0) ?? 0);
  return order === "LE" ? Buffer.from(points.buffer) : Buffer.from(points.buffer).swap32();
}

/** A text as people and Windows really save it. Each form must read like the clean one. */
export function savedForms(text: string): [name: string, bytes: Buffer][] {
  const crlf = text.replaceAll("\n", "\r\n");
  return [
    ["with a BOM", Buffer.from(`\uFEFF${text}`)],
    ["with CRLF", Buffer.from(crlf)],
    ["with a BOM and CRLF", Buffer.from(`\uFEFF${crlf}`)],
    ["as UTF-16LE", Buffer.from(`\uFEFF${crlf}`, "utf16le")],
    ["as UTF-16BE", Buffer.from(`\uFEFF${text}`, "utf16le").swap16()],
    ["with blank lines on top", Buffer.from(`\n\n${text}`)],
  ];
}
