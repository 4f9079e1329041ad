import { clip, isRecord, suggest } from "@briefkit/text";

export class WrongValue extends Error {
  constructor(
    readonly keys: readonly string[],
    problem: string,
  ) {
    super(`${keys.join(".")} ${problem}`);
  }
}

/** A key that nothing read, and the known key it is closest to. */
export interface StrayKey {
  keys: string[];
  near: string | undefined;
}

/** Typed reading of one mapping. An empty or null value reads as absent, and a wrong one throws. */
export interface Section {
  raw(key: string): unknown;
  names(): string[];
  section(key: string): Section;
  text(key: string): string | undefined;
  flag(key: string): boolean | undefined;
  number(key: string, expected: string, accepts: (value: number) => boolean): number | undefined;
  count(key: string): number | undefined;
  list(key: string): string[];
  choice<T extends string>(key: string, choices: readonly T[]): T | undefined;
  /** Marks keys as known without reading them. */
  know(...keys: string[]): void;
  /** Here and in the sections that were opened from here. */
  strayKeys(): StrayKey[];
}

// Hermes reads YAML 1.1, where these words are booleans and digits may be grouped with `_`.
const YES = /^(?:true|yes|on|1)$/i;
const NO = /^(?:false|no|off|0)$/i;
const NUMERAL = /^\+?(?:\d[\d_]*\.?\d*|\.\d+)$/;
const MAY_HOLD_A_SECRET = /key|url/;

/** `expand` rewrites each text value as it is read. */
export function openSection(
  data: Record<string, unknown>,
  at: readonly string[] = [],
  expand: (text: string, keys: string[]) => string = (text) => text,
): Section {
  const known = new Set<string>();
  const children = new Map<string, Section>();

  function raw(key: string): unknown {
    known.add(key);
    const stored = Object.hasOwn(data, key) ? data[key] : undefined;
    const value = typeof stored === "string" ? expand(stored, [...at, key]).trim() : stored;
    return value === null || value === "" ? undefined : value;
  }

  function wrong(key: string, expected: string): never {
    const shown = describe(data[key], MAY_HOLD_A_SECRET.test(key));
    throw new WrongValue([...at, key], `must be ${expected}, not ${shown}`);
  }

  function text(key: string): string | undefined {
    const value = raw(key);
    if (value === undefined) return undefined;
    return typeof value === "object" ? wrong(key, "text") : String(value);
  }

  const number: Section["number"] = (key, expected, accepts) => {
    const value = raw(key);
    if (value === undefined) return undefined;
    const parsed =
      typeof value === "string" && NUMERAL.test(value) ? Number(value.replaceAll("_", "")) : value;
    return typeof parsed === "number" && Number.isFinite(parsed) && accepts(parsed)
      ? parsed
      : wrong(key, expected);
  };

  return {
    raw,
    text,
    number,
    names: () => Object.keys(data),
    count: (key) =>
      number(key, "a whole number above 0", (value) => Number.isSafeInteger(value) && value > 0),
    section(key) {
      const value = raw(key) ?? {};
      if (!isRecord(value)) return wrong(key, "a group of settings");
      const child = children.get(key) ?? openSection(value, [...at, key], expand);
      children.set(key, child);
      return child;
    },
    flag(key) {
      const value = raw(key);
      if (value === undefined) return undefined;
      const word = typeof value === "object" ? "" : String(value);
      return YES.test(word) ? true : NO.test(word) ? false : wrong(key, "true or false");
    },
    list(key) {
      const items = [raw(key)].flat().filter((item) => item !== undefined && item !== null);
      if (items.some((item) => typeof item === "object")) return wrong(key, "a list of plain values");
      return items.map((item) => String(item).trim()).filter(Boolean);
    },
    choice(key, choices) {
      const word = text(key)?.toLowerCase();
      return word === undefined
        ? undefined
        : (choices.find((one) => one === word) ?? wrong(key, choices.join(" or ")));
    },
    know(...keys) {
      for (const key of keys) known.add(key);
    },
    strayKeys() {
      const strays = Object.keys(data).filter((key) => !known.has(key));
      const names = [...known];
      const here = strays.map((key) => {
        const lower = key.toLowerCase();
        return {
          keys: [...at, key],
          near: suggest(
            key,
            names.filter((one) => sharesAnEnd(one, lower)),
          ),
        };
      });
      return [...here, ...[...children.values()].flatMap((child) => child.strayKeys())];
    },
  };
}

/** One slip cannot change both ends of a key, and Hermes's files have hundreds of keys to compare. */
function sharesAnEnd(known: string, key: string): boolean {
  return known[0] === key[0] || known[known.length - 1] === key[key.length - 1];
}

function describe(value: unknown, secret: boolean): string {
  if (Array.isArray(value)) return value.some(isRecord) ? "a list of groups" : "a list";
  if (isRecord(value)) return "a group of settings";
  if (secret) return "this value";
  return typeof value === "string" ? JSON.stringify(clip(value, 12)) : String(value);
}
