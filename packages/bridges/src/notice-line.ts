import { type Notice, visible } from "@briefkit/text";

/** A notice as one line, for a host that has no standard error to show. */
export function noticeLine({ level, message, path, line, fix }: Notice): string {
  const place = path === undefined ? "" : `${path}${line === undefined ? "" : `:${line}`}: `;
  return visible(`${level}: ${place}${message}${fix ? ` (${fix})` : ""}`);
}
