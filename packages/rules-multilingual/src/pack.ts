import type { RulePack } from "@briefkit/scanner";
import { chinese } from "./chinese.js";
import { french } from "./french.js";
import { german } from "./german.js";
import { japanese } from "./japanese.js";
import { korean } from "./korean.js";
import { rulesOf } from "./language.js";
import { portuguese } from "./portuguese.js";
import { russian } from "./russian.js";
import { spanish } from "./spanish.js";

const LANGUAGES = [chinese, russian, japanese, korean, spanish, portuguese, french, german];

export const multilingualPack: RulePack = {
  format: 1,
  name: "multilingual",
  description: "Instruction override and deception in eight more languages.",
  lists: Object.assign({}, ...LANGUAGES.map((language) => language.lists)),
  rules: LANGUAGES.flatMap(rulesOf),
};
