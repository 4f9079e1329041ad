import type { RulePack } from "@briefkit/scanner";
import { secretsPack } from "./pack.js";
import { TRIGGERS } from "./triggers.generated.js";

// A head start for the scanner. It is no part of the pack's data: a copy of the pack goes without it.
const pack: RulePack = Object.defineProperty(secretsPack, Symbol.for("briefkit.triggers.2"), {
  value: TRIGGERS,
});

export default pack;
