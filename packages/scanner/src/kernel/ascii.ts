import type { int } from "./machine.js";

/** @inline */
export function isLatin(code: int): boolean {
  return (code | 32) >= 97 && (code | 32) <= 122;
}

/** @inline */
export function isDigit(code: int): boolean {
  return code >= 48 && code <= 57;
}
