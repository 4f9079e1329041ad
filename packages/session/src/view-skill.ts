import { admit } from "@briefkit/prompt-builder";
import { readSkill } from "@briefkit/skills";
import type { Notice } from "@briefkit/text";
import type { SessionContext } from "./context.js";
import { shown } from "./shown-paths.js";

export interface ViewSkillOptions {
  /** A supporting file, relative to the skill's folder. */
  file?: string;
  signal?: AbortSignal;
}

/** A skill's body, scanned and capped like any other text on its way to the model. */
export async function viewSkill(
  { around }: SessionContext,
  name: string,
  { file, signal }: ViewSkillOptions = {},
): Promise<{ text: string; notices: Notice[] }> {
  const { cwd, home, files, settings, maxFileChars } = around;
  const { skills } = await around.loadSkills({ homeDir: home.dir, ...settings.skills, files, signal });
  const source = shown(cwd, await readSkill({ skills, name, file, files, signal }));
  const [entry] = admit([source], { ...around, policy: { layer: "skills", maxChars: maxFileChars } });
  return { text: entry?.text ?? "", notices: entry?.notices ?? [] };
}
