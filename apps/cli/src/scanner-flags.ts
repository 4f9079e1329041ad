import { type HomeScanner, isPackPath, openScanner } from "@briefkit/session/internal";
import type { Flag, Invocation } from "./command.js";
import { printNotices } from "./output.js";

export const PACK_FLAG: Flag = {
  value: "NAME",
  help: "Add a rule pack: one installed in the home, or a path such as ./pack. May be repeated",
};

/** The home's scanner, with the packs of `--pack`. Prints what there is to say about its settings. */
export async function scannerFor(invocation: Invocation, allowFile?: string): Promise<HomeScanner> {
  const packs = invocation.values("pack").map((pack) => (isPackPath(pack) ? invocation.resolve(pack) : pack));
  const scanner = await openScanner({ ...invocation.sessionOptions, packs, allowFile });
  printNotices(scanner.notices);
  return scanner;
}
