import type { OwnDirectory, Reach } from "./agents/rules.js";

/** The directories that rules can refer to. Each list runs from the top down. */
export interface Places {
  /** From the root to the working directory. */
  chain: readonly string[];
  /** What lies above the root. */
  above?: readonly string[];
  inGit?: boolean;
  locate?: (directory: OwnDirectory) => string | undefined;
}

export function directoriesOf(reach: Reach, { chain, above = [], inGit, locate }: Places): readonly string[] {
  switch (reach) {
    case "cwd":
      return chain.slice(-1);
    case "root":
      return chain.slice(0, 1);
    case "root-to-cwd":
      return chain;
    case "nearest":
    case "cwd-to-root":
      return chain.toReversed();
    case "top-to-cwd":
      return [...above, ...chain];
    case "cwd-upward":
      return [...(inGit ? [] : above), ...chain].reverse();
    case "root-and-cwd":
      return chain.filter((_, index) => index === 0 || index === chain.length - 1);
    case "between":
      return chain.slice(1, -1).reverse();
    default:
      return [locate?.(reach) ?? []].flat();
  }
}
