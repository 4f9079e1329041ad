import path from "node:path";
import type { Files } from "@briefkit/files";
import { formatCount } from "@briefkit/text";

export interface Found {
  /** Each SKILL.md, with the folders between the root and it. */
  skillFiles: { file: string; folders: string[] }[];
  problems: { path: string; reason: string }[];
}

const MAX_FOLDERS = 10_000;
const DEPENDENCIES = new Set(["node_modules", "__pycache__", "venv", "site-packages"]);
// What a skill keeps in these is its material: a SKILL.md there is a sample.
const SUPPORT = new Set(["assets", "references", "scripts", "templates"]);

/** Walks one skills folder level by level, through links. `visited` holds real paths, and ends cycles. */
export async function findSkillFiles(
  root: string,
  files: Files,
  visited: Set<string>,
  signal?: AbortSignal,
): Promise<Found | undefined> {
  const found: Found = { skillFiles: [], problems: [] };
  let room = MAX_FOLDERS;
  for (let level: string[][] = [[]]; level.length > 0; ) {
    if (level.length > room) {
      const reason = `holds more than ${formatCount(MAX_FOLDERS)} folders, and the deepest were not searched`;
      found.problems.push({ path: root, reason });
      break;
    }
    const listed = await Promise.all(
      level.map(async (folders) => {
        const dir = path.join(root, ...folders);
        return { folders, dir, listing: await files.list(dir, { origin: "user", signal }) };
      }),
    );
    room -= listed.length;
    level = [];
    for (const { folders, dir, listing } of listed) {
      if (!listing.ok) {
        // A link to a file lists as missing.
        if (listing.code !== "missing") found.problems.push({ path: dir, reason: listing.reason });
        else if (folders.length === 0) return undefined;
        continue;
      }
      if (visited.has(listing.realPath)) continue;
      visited.add(listing.realPath);
      const skill = listing.entries.find(
        ({ name, kind }) => name.toLowerCase() === "skill.md" && kind !== "directory",
      );
      if (skill) found.skillFiles.push({ file: path.join(dir, skill.name), folders });
      for (const { name, kind } of listing.entries) {
        const ignored =
          name.startsWith(".") ||
          DEPENDENCIES.has(name) ||
          (skill && (SUPPORT.has(name) || name === skill.name));
        if (!ignored && (kind === "directory" || kind === "link")) level.push([...folders, name]);
      }
    }
  }
  return found;
}
