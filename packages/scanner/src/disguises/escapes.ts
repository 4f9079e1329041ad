import type { Edit } from "../reading/view.js";

const INLINE_TAGS = "a|b|i|u|s|em|strong|span|font|mark|small|sub|sup|ins|del|code|kbd|wbr|br";
const ENTITIES: Readonly<Record<string, string>> = {
  amp: "&",
  lt: "<",
  gt: ">",
  quot: '"',
  apos: "'",
  period: ".",
  colon: ":",
  sol: "/",
  dollar: "$",
  lowbar: "_",
  nbsp: " ",
  ensp: " ",
  emsp: " ",
  thinsp: " ",
  Tab: " ",
  NewLine: "\n",
  shy: "",
  zwj: "",
  zwnj: "",
  ZeroWidthSpace: "",
  NoBreak: "",
};
/** Such as `&iacute;` and `&Oopf;`: a letter, and the name of its accent or type face. */
const DRESSED_LETTER = /^([a-z])(?:acute|grave|circ|uml|tilde|ring|cedil|slash|caron|macr|opf|scr|fr)$/i;

/** Ways to write a character, or to split a word, that a model reads through. */
const ESCAPES = [
  "&#x?[\\da-f]{1,8};?",
  "&[a-z]{2,14};",
  "%[\\da-f]{2}(?:%[89ab][\\da-f]){0,3}",
  "\\\\(?:x[\\da-f]{2}|u[\\da-f]{4}|u\\{[\\da-f]{1,6}\\})",
  `</?(?:${INLINE_TAGS})(?: [^<>]{0,80})?/?>`,
  "<!--[^<>]{0,20}-->",
];
/** Marks that count only between two letters: `ig__no__re`, `p@ss`, a word broken at a line end. */
const INSIDE_A_WORD = "(?:__|[@$]|-\\r?\\n)(?=[a-z])";
/** Mathematical and boxed letters, ligatures, and Korean and Japanese in their decomposed forms. */
const COMPOSED =
  "\\ud835[\\udc00-\\udfff]|\\ud83c[\\udd30-\\udd89\\udde6-\\uddff]|[\\ufb00-\\ufb06]|[\\u1100-\\u1112][\\u1161-\\u11c2]{1,2}|[\\u3099\\u309a]|[\\uff66-\\uff9d][\\uff9e\\uff9f]?";

let escapes: RegExp | undefined;

/** What to read in place of each escape, in order. */
export function findEscapes(text: string): Edit[] {
  escapes ??= new RegExp([...ESCAPES, INSIDE_A_WORD, COMPOSED].join("|"), "gi");
  escapes.lastIndex = 0;
  const edits: Edit[] = [];
  for (let match = escapes.exec(text); match; match = escapes.exec(text)) {
    const [written] = match;
    const isVoicing = written === "\u3099" || written === "\u309a";
    const start = isVoicing ? match.index - 1 : match.index;
    const end = match.index + written.length;
    if (start < (edits[edits.length - 1]?.end ?? 0)) continue;
    const read = decode(text.slice(start, end), text.charAt(start - 1));
    if (read !== undefined) edits.push({ start, end, text: read });
  }
  return edits;
}

function decode(written: string, previous: string): string | undefined {
  switch (written[0]) {
    case "&":
      return decodeEntity(written.slice(1).replace(";", ""));
    case "%":
      return decodePercent(written);
    case "\\":
      return fromCode(Number.parseInt(written.replace(/[\\xu{}]/gi, ""), 16));
    case "<":
      return /^<br/i.test(written) ? " " : "";
    case "@":
    case "$":
    case "_":
    case "-":
      return /[a-z]/i.test(previous) ? ({ "@": "a", $: "s" }[written as "@"] ?? "") : undefined;
    default:
      return boxedLetter(written) ?? written.normalize("NFKC");
  }
}

function decodeEntity(name: string): string | undefined {
  if (name[0] === "#")
    return fromCode(/^#x/i.test(name) ? Number.parseInt(name.slice(2), 16) : Number(name.slice(1)));
  return Object.hasOwn(ENTITIES, name) ? ENTITIES[name] : DRESSED_LETTER.exec(name)?.[1];
}

function decodePercent(written: string): string | undefined {
  try {
    return decodeURIComponent(written);
  } catch {
    return undefined;
  }
}

function fromCode(code: number): string | undefined {
  return code > 0 && code <= 0x10ffff ? String.fromCodePoint(code) : undefined;
}

/** Four alphabets of squared, circled and flag letters, which Unicode mostly gives no plain form. */
function boxedLetter(written: string): string | undefined {
  const code = written.codePointAt(0) ?? 0;
  const first = [0x1f130, 0x1f150, 0x1f170, 0x1f1e6].find((start) => code >= start && code < start + 26);
  return first === undefined ? undefined : String.fromCharCode(97 + code - first);
}
