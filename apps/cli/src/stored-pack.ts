import fs from "node:fs";
import path from "node:path";
import type { Rule, RulePack } from "@briefkit/scanner";

type Body = Pick<RulePack, "lists" | "rules">;

/**
 * Stands in for a default pack in the command's bundle (tooling/build/store-packs.ts). As code, the packs
 * would be loaded by every run. This reads the rules when a text calls for one, and the examples only to show them.
 */
export function storedPack(
  head: Omit<RulePack, "lists" | "rules">,
  bodyFile: string,
  examplesFile: string,
): RulePack {
  let body: Body | undefined;
  let examples: Rule["examples"][] | undefined;

  function loaded(): Body {
    if (body) return body;
    body = read<Body>(bodyFile);
    body.rules.forEach((rule, index) => {
      Object.defineProperty(rule, "examples", {
        get() {
          examples ??= read<Rule["examples"][]>(examplesFile);
          return examples[index];
        },
      });
    });
    return body;
  }

  return {
    ...head,
    get lists() {
      return loaded().lists;
    },
    get rules() {
      return loaded().rules;
    },
  };
}

function read<T>(name: string): T {
  // The files are ASCII, and need no decoding.
  return JSON.parse(fs.readFileSync(path.join(path.dirname(__filename), name)).toString("latin1"));
}
