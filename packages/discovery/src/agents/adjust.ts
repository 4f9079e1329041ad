import type { Profile } from "./profile.js";
import type { Group } from "./rules.js";

export const MAX_NAMES = 100;
const LEADS_AWAY = /^[/~]|[:\\]|(?:^|\/)\.\.(?:\/|$)|\/$/;

/** The strings of a setting that takes one or a list. */
export function stringsIn(value: unknown): string[] {
  return [value]
    .flat()
    .filter((item) => typeof item === "string")
    .slice(0, MAX_NAMES);
}

/** The file names in a setting. A project's settings must not lead a read out of the project. */
export function namesIn(value: unknown): string[] {
  return stringsIn(value)
    .map((name) => name.trim().replace(/^\.\//, ""))
    .filter((name) => name !== "" && !LEADS_AWAY.test(name));
}

/** The profile with more names in the project's directories, after those it has. */
export function alsoReading(profile: Profile, names: readonly string[]): Profile {
  const widen = (group: Group): Group =>
    typeof group.directories === "string"
      ? { ...group, slots: [...new Set([...group.slots, ...names])] }
      : group;
  return { ...profile, atStart: profile.atStart.map(widen), onTouch: profile.onTouch?.map(widen) };
}
