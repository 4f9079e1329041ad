import { type CountTokens, countChars, type Fitted } from "@briefkit/text";

const SHRINK = 0.98;

/** Room that several sources share. */
export interface Budget {
  /** Takes as much of a text as there is room for. `cut` gives the text under a cap in characters. */
  spend(cut: (maxChars: number) => Fitted, overhead: string): Fitted & { maxChars: number };
}

/** `totalTokens` for all, and never less than `maxChars`, which is also the most that one source gets. */
export function createBudget(
  maxChars: number,
  totalTokens: number | undefined,
  countTokens: CountTokens,
): Budget {
  if (totalTokens === undefined) return { spend: (cut) => ({ ...cut(maxChars), maxChars }) };
  let tokensLeft = totalTokens;
  let charsLeft = maxChars;
  let isFirst = true;
  return {
    spend(cut, overhead) {
      // The first heading is free, so that a lone file at the cap loads whole.
      const overheadChars = isFirst ? 0 : countChars(overhead);
      const overheadTokens = countTokens(overhead);
      const guaranteed = Math.max(0, charsLeft - overheadChars);
      const room = Math.max(0, tokensLeft - overheadTokens);
      let cap = room === 0 ? guaranteed : maxChars;
      let fitted = cut(cap);
      let tokens = countTokens(fitted.text);
      while (tokens > room && cap > guaranteed && countChars(fitted.text) > guaranteed) {
        const scaled = Math.floor((countChars(fitted.text) * room * SHRINK) / tokens);
        cap = Math.max(guaranteed, Math.min(cap - 1, scaled));
        fitted = cut(cap);
        tokens = countTokens(fitted.text);
      }
      if (fitted.text !== "") {
        tokensLeft -= tokens + overheadTokens;
        charsLeft -= countChars(fitted.text) + overheadChars;
        isFirst = false;
      }
      return { ...fitted, maxChars: cap };
    },
  };
}
