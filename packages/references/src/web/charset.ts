import { decodeText } from "@briefkit/files";
import { accepted } from "../kinds/refusal.js";
import type { Page } from "./download.js";

const SNIFF_BYTES = 8192;
const BOM = /^(?:\xef\xbb\xbf|\xff\xfe|\xfe\xff)/;
const IN_HEADER = /charset\s*=\s*["']?([\w:.-]+)/i;
const IN_MARKUP = /<(?:meta\s[^<>]*?charset|\?xml\s[^<>]*?encoding)\s*=\s*["']?([\w:.-]+)/i;

/** Decodes as a browser does: by BOM, then by header, then by `<meta>`. Else as a file would be. */
export async function decodePage(
  { bytes, contentType }: Page,
  isMarkup: boolean,
): Promise<{ text: string; warnings: string[] }> {
  const head = bytes.toString("latin1", 0, SNIFF_BYTES);
  const labels = [IN_HEADER.exec(contentType)?.[1], isMarkup ? IN_MARKUP.exec(head)?.[1] : undefined];
  const encoding = BOM.test(head) ? undefined : labels.map(encodingNamed).find(Boolean);
  // Text in UTF-16 is full of NUL bytes, and text in any other encoding has none.
  if (encoding && encoding.startsWith("utf-16") === head.includes("\0")) {
    const decoder = new TextDecoder(encoding);
    // Without `stream`, some Node 20 releases read windows-1252 as Latin-1 and lose its quotes.
    const text = (decoder.decode(bytes, { stream: true }) + decoder.decode()).replaceAll("\r\n", "\n");
    const damaged = text.includes("\uFFFD") && !bytes.includes("\uFFFD");
    return { text, warnings: damaged ? [`has bytes that are not ${encoding}, shown as U+FFFD`] : [] };
  }
  const { text, notice } = accepted(await decodeText(bytes));
  return { text, warnings: notice ? [notice.message] : [] };
}

function encodingNamed(label: string | undefined): string | undefined {
  try {
    return label && new TextDecoder(label).encoding;
  } catch {
    return undefined;
  }
}
