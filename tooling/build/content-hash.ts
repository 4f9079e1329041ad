import { createHash } from "node:crypto";

/** For a file's name, so that what is left of another build is never taken for this one's. */
export function contentHash(content: string): string {
  return createHash("sha256").update(content).digest("hex").slice(0, 8);
}
