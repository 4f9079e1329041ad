import path from "node:path";
import type { Files } from "@briefkit/files";

/** The project as it would be with one file changed or added. `realPath` has its links resolved. */
export function withFile(files: Files, realPath: string, text: string): Files {
  const [directory, name] = [path.dirname(realPath), path.basename(realPath)];
  return {
    ...files,
    async readText(file, options) {
      const read = await files.readText(file, options);
      if ((read.ok ? read.realPath : path.resolve(files.root, file)) !== realPath) return read;
      const encoding = read.ok ? read.encoding : "utf-8";
      return {
        ok: true,
        realPath,
        text: text.replaceAll("\r\n", "\n"),
        encoding,
        size: Buffer.byteLength(text),
      };
    },
    async list(file, options) {
      const listing = await files.list(file, options);
      const lacksIt =
        listing.ok && listing.realPath === directory && !listing.entries.some((entry) => entry.name === name);
      return lacksIt ? { ...listing, entries: [...listing.entries, { name, kind: "file" }] } : listing;
    },
  };
}
