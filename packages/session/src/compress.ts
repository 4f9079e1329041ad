import type { SessionContext } from "./context.js";

export type CompressionOptions = Record<never, never>;
export type Compressing = Record<never, never>;

export function compressing(_context: SessionContext): Compressing {
  return {};
}
