import path from "node:path";
import { relativePath } from "@briefkit/files";
import { isRecord, type Notice } from "@briefkit/text";
import type { Profile } from "../agents/profile.js";
import { directoriesOf } from "../reach.js";
import type { Scene } from "./scene.js";

const STRING = /"(?:[^"\\\n]|\\.)*"/.source;
const STRING_OR_COMMENT = new RegExp(`(${STRING})|//.*|/\\*[\\s\\S]*?(?:\\*/|$)`, "g");
const STRING_OR_LAST_COMMA = new RegExp(`(${STRING})|,(?=\\s*[\\]}])`, "g");

/** The profile as the agent's own settings files change it. */
export async function withSettings(
  usual: Profile,
  scene: Scene,
): Promise<{ profile: Profile; notices: Notice[] }> {
  let profile = usual;
  const notices = new Map<string, Notice>();
  for (const { file: name, directories, mentions, apply } of usual.settings ?? []) {
    for (const directory of directoriesOf(directories, scene.places)) {
      const file = path.join(directory, name);
      const isThere = (await scene.reader.list(directory)).ok && (await scene.reader.find(file));
      const read = isThere ? await scene.reader.read(file) : undefined;
      if (!read || (read.ok && !mentions.test(read.text))) continue;
      // A parser's message can quote the file, and these files hold keys.
      const values = read.ok ? await parse(name, read.text).catch(() => undefined) : undefined;
      if (values !== undefined) profile = apply(profile, (...keys) => keys.reduce(valueAt, values));
      else {
        const cause = read.ok ? `is not valid ${name.endsWith(".toml") ? "TOML" : "JSON"}` : read.reason;
        const message = `${cause}, so the defaults of ${usual.title} are shown`;
        notices.set(file, {
          level: "warning",
          code: "agent-settings",
          path: relativePath(scene.cwd, file),
          message,
        });
      }
    }
  }
  return { profile, notices: [...notices.values()] };
}

function valueAt(parent: unknown, key: string): unknown {
  return isRecord(parent) ? parent[key] : undefined;
}

async function parse(name: string, text: string): Promise<unknown> {
  if (name.endsWith(".toml")) return (await import("smol-toml")).parse(text);
  return JSON.parse(text.replace(STRING_OR_COMMENT, "$1").replace(STRING_OR_LAST_COMMA, "$1"));
}
