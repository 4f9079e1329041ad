import { messageOf } from "@briefkit/text";
import { type Element, parsePattern, tableOf } from "./pattern.js";
import { entriesOf, type Lists } from "./syntax.js";

/** Repeats inside repeats multiply the work at each word. */
const DEEPEST_REPEAT = 2;

/** Reads all of a pattern now, so that no fault in it waits for a scan. Throws a `SyntaxError`. */
export function checkPattern(source: string, lists: Lists): void {
  const pattern = parsePattern(source, lists);
  if (pattern.length === 0) throw new SyntaxError("has an empty entry");
  for (const element of pattern) checkElement(element, 0);
}

function checkElement(element: Element, repeats: number): void {
  if (element.kind === "not") checkElement(element.element, repeats);
  else if (element.kind === "repeat") {
    const depth = repeats + (element.times > 1 ? 1 : 0);
    if (depth > DEEPEST_REPEAT) throw new SyntaxError("nests * too deeply");
    checkElement(element.element, depth);
  } else if (element.kind === "choice") {
    const { byFirstWord, startingWithStem, patterns } = tableOf(element);
    if (byFirstWord.size + startingWithStem.length + patterns.length === 0) {
      throw new SyntaxError(`"${element.entries.join("|")}" holds no word; use "regex" for punctuation`);
    }
    for (const inner of patterns.flat()) checkElement(inner, repeats);
  }
}

export function checkLists(lists: Lists): void {
  const sound = new Set<string>();
  function checkForCycle(name: string, trail: readonly string[]): void {
    if (trail.includes(name)) throw new SyntaxError(`list "${name}": includes itself`);
    if (sound.has(name) || !Object.hasOwn(lists, name)) return;
    for (const [, inner = ""] of entriesOf(lists[name] ?? "")
      .join()
      .matchAll(/\{([^{}]*)\}/g)) {
      checkForCycle(inner, [...trail, name]);
    }
    sound.add(name);
  }
  for (const name of Object.keys(lists)) checkForCycle(name, []);
  for (const name of Object.keys(lists)) {
    try {
      checkPattern(`{${name}}`, lists);
    } catch (cause) {
      throw new SyntaxError(`list "${name}": ${messageOf(cause)}`, { cause });
    }
  }
}
