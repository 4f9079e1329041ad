import path from "node:path";
import { codeOf } from "@briefkit/text";
import { type DenyList, denyList, HOME_SECRETS, SHELL_START_FILES, USER_SECRETS } from "./deny-list.js";
import { type Deadline, lookUp, onDisk } from "./disk.js";
import { once } from "./once.js";
import { isInside, isNetworkPath } from "./paths.js";
import { refuse } from "./refusal.js";
import type { Located, Refusal } from "./types.js";

const MAX_LINK_HOPS = 40;

export interface Guard {
  /** Judges without the disk. After the first read, it also knows where listed links lead. */
  readonly spelled: DenyList;
  /** Resolves an existing path of the project. Disk errors are thrown. */
  forRead(file: string, deadline: Deadline): Promise<Located | Refusal>;
  forWrite(file: string, deadline: Deadline): Promise<Located | Refusal>;
}

/** Keeps paths inside `root` and off the deny lists, as spelled and as resolved. */
export function createGuard(root: string, userDirs: string[], homes: string[], timeoutMs: number): Guard {
  let spelled = denyList({ roots: [root], userDirs, homes });
  // Shared by later calls, so no one caller's signal may end it.
  const realOf = async (file: string): Promise<string> =>
    (await lookUp("realpath", file, { timeoutMs })) ?? file;
  const allReal = (files: string[]): Promise<string[]> => Promise.all(files.map(realOf));
  const under = (directories: string[], names: readonly string[]): string[] =>
    directories.flatMap((directory) => names.map((name) => path.join(directory, name)));

  const secrets = [...under(userDirs, USER_SECRETS), ...under(homes, HOME_SECRETS)];

  const places = once(async () => {
    const [realRoot, realUserDirs, realHomes, linkedSecrets] = await Promise.all([
      realOf(root),
      allReal(userDirs),
      allReal(homes),
      allReal(secrets),
    ]);
    const all = {
      roots: [realRoot, root],
      userDirs: [...userDirs, ...realUserDirs],
      homes: [...homes, ...realHomes],
      linkedSecrets,
    };
    spelled = denyList(all);
    return { realRoot, all, list: spelled };
  });

  const outside = (file: string): Refusal =>
    refuse("outside", `${isInside(root, file) ? "links to a place" : "is"} outside the project`);

  function judge(file: string, realPath: string, realRoot: string, reason?: string): Located | Refusal {
    if (reason) return denied(reason);
    return isInside(realRoot, realPath) ? { ok: true, realPath } : outside(file);
  }

  return {
    get spelled() {
      return spelled;
    },
    async forRead(file, deadline) {
      const reason = spelled.read(file);
      if (reason) return denied(reason);
      const { realRoot, list } = await places();
      const looksInside = isInside(root, file) || isInside(realRoot, file);
      if (!looksInside && isNetworkPath(file)) return outside(file);
      const realPath = await onDisk("realpath", [file], deadline).catch((error: unknown) => {
        // Whether something exists outside the project is none of the project's business.
        if (looksInside || deadline.signal?.aborted) throw error;
        return undefined;
      });
      return realPath === undefined ? outside(file) : judge(file, realPath, realRoot, list.read(realPath));
    },
    async forWrite(file, deadline) {
      const reason = spelled.write(file);
      if (reason) return denied(reason);
      const { realRoot, all } = await places();
      if (!isInside(root, file) && !isInside(realRoot, file) && isNetworkPath(file)) return outside(file);
      // Looked up afresh, and through links that lead nowhere yet: the write may be what creates them.
      const future = (files: string[]): Promise<string[]> =>
        Promise.all(files.map((each) => resolveFuture(each, deadline).catch(() => each)));
      const list = denyList({
        ...all,
        homes: [...all.homes, ...(await future(homes))],
        linkedSecrets: await future(secrets),
        linkedStartFiles: await future(under(userDirs, SHELL_START_FILES)),
      });
      const realPath = await resolveFuture(file, deadline);
      return judge(file, realPath, realRoot, list.write(realPath));
    },
  };
}

function denied(reason: string): Refusal {
  return refuse("denied", `is on the deny list: ${reason}`);
}

/** Where a write would land, through links that lead nowhere yet and directories still to be made. */
async function resolveFuture(file: string, deadline: Deadline, hops = 0): Promise<string> {
  try {
    return await onDisk("realpath", [file], deadline);
  } catch (error) {
    if (codeOf(error) !== "ENOENT" || path.dirname(file) === file || hops > MAX_LINK_HOPS) throw error;
  }
  const parent = await resolveFuture(path.dirname(file), deadline, hops);
  const place = path.join(parent, path.basename(file));
  const target = await lookUp("readlink", place, deadline);
  if (target === undefined) return place;
  // Not path.resolve: it would drop `link/..` without following the link.
  return resolveFuture(path.isAbsolute(target) ? target : parent + path.sep + target, deadline, hops + 1);
}
