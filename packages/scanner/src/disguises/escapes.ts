import type { Edit } from "../reading/view.js";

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

/** Ways to write a character, or to split a word, that a model reads through: by how they start. */
const ESCAPES: readonly (readonly [opening: string, whole: RegExp])[] = [
  ["&", /&#x?[\da-f]{1,8};?|&[a-z]{2,14};/iy],
  ["%", /%[\da-f]{2}(?:%[89ab][\da-f]){0,3}/iy],
  ["\\", /\\(?:x[\da-f]{2}|u[\da-f]{4}|u\{[\da-f]{1,6}\})/iy],
  [
    "<",
    /<\/?(?:[abius]|em|strong|span|font|mark|small|su[bp]|ins|del|code|w?br)(?: [^<>]{0,80})?\/?>|<!--[^<>]{0,20}-->/iy,
  ],
];
/** Marks that count only between two letters: `ig__no__re`, `p@ss`, a word broken at a line end. */
const INSIDE_A_WORD: Readonly<Record<string, string>> = { __: "", "@": "a", $: "s", "-\n": "", "-\r\n": "" };
/** Mathematical and boxed letters, ligatures, and Korean and Japanese in their decomposed and narrow forms. */
const COMPOSED = /[\ud835\ud83c\ufb00-\ufb06\u1100-\u1112\u3099-\u309a\uff66-\uff9d]/g;
const WHOLE_COMPOSED =
  /\ud835[\udc00-\udfff]|\ud83c[\udd30-\udd89\udde6-\uddff]|[\u1100-\u1112][\u1161-\u11c2]{1,2}|[^\ud835\ud83c][\uff9e-\uff9f]?/y;

/** What to read in place of each escape, in order. */
export function findEscapes(text: string, hasOddCharacters: boolean): Edit[] {
  const edits: Edit[] = [];
  const add = (whole: RegExp, at: number, start = at): void => {
    whole.lastIndex = at;
    const read = whole.test(text) ? decode(text.slice(start, whole.lastIndex)) : undefined;
    if (read !== undefined) edits.push({ start, end: whole.lastIndex, text: read });
  };
  for (const [opening, whole] of ESCAPES) {
    for (let at = text.indexOf(opening); at >= 0; at = text.indexOf(opening, at + 1)) add(whole, at);
  }
  for (const mark in INSIDE_A_WORD) {
    for (let start = text.indexOf(mark); start >= 0; start = text.indexOf(mark, start + 1)) {
      const end = start + mark.length;
      if (isLatin(text.charAt(start - 1)) && isLatin(text.charAt(end)))
        edits.push({ start, end, text: INSIDE_A_WORD[mark] ?? "" });
    }
  }
  for (COMPOSED.lastIndex = 0; hasOddCharacters && COMPOSED.test(text); ) {
    const at = COMPOSED.lastIndex - 1;
    const isVoicingMark = text[at] === "\u3099" || text[at] === "\u309a";
    add(WHOLE_COMPOSED, at, isVoicingMark && at > 0 ? at - 1 : at);
  }
  let done = 0;
  return edits
    .sort((a, b) => a.start - b.start)
    .filter((edit) => {
      if (edit.start < done) return false;
      done = edit.end;
      return true;
    });
}

function isLatin(char: string): boolean {
  return (char >= "a" && char <= "z") || (char >= "A" && char <= "Z");
}

function decode(written: string): string | undefined {
  switch (written[0]) {
    case "&":
      return decodeEntity(written.slice(1).replace(";", ""));
    case "%":
      return decodePercent(written);
    case "\\":
      return fromCode(Number.parseInt(written.replace(/[\\xu{}]/gi, ""), 16));
    case "<":
      return /^<br/i.test(written) ? " " : "";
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
