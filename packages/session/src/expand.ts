import type { SessionContext } from "./context.js";

export type ReferenceOptions = Record<never, never>;
export type Expanding = Record<never, never>;

export function expanding(_context: SessionContext): Expanding {
  return {};
}
