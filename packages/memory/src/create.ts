import path from "node:path";
import { createFiles, decodeText, withLock } from "@briefkit/files";
import { BriefkitError, type Check, type Notice } from "@briefkit/text";
import { openJournal } from "./journal.js";
import { contentsOf, type MemoryContents, noticesAbout } from "./load.js";
import { type MemoryOperation, toStored } from "./operations.js";
import { createScreen } from "./screen.js";
import { fileStorage, type MemoryStorage } from "./storage.js";
import { MAX_FILE_BYTES, type MemorySettings, type MemoryTarget, type Store, storesOf } from "./stores.js";
import { createTool, type MemoryTool } from "./tool.js";
import {
  type MemoryResult,
  nothingToUndo,
  numbered,
  type OpenStore,
  plan,
  undoLast,
  writeOperations,
} from "./writer.js";

export type MemoryOptions = {
  /** Scans new text. Only an explicit `false` stores it unscanned. */
  check: Check | false;
  settings?: MemorySettings;
} & (
  | { homeDir: string; storage?: undefined }
  | {
      /** Gives the document of a name: `MEMORY.md`, `USER.md`, and an `.undo.json` beside each. */
      storage: (name: string) => MemoryStorage;
      homeDir?: undefined;
    }
);

export interface MemoryView extends MemoryContents {
  /** A disabled store is not read, and shows no entries. */
  enabled: boolean;
  /** The entries that the scanner blocks. They are in `entries` too, and must not reach a model. */
  flagged: { index: number; ruleIds: string[] }[];
  notices: Notice[];
}

type Call = { signal?: AbortSignal };

/** A refusal throws a `BriefkitError` whose code starts with `memory-`, and changes nothing. */
export interface Memory {
  read(target: MemoryTarget, options?: Call): Promise<MemoryView>;
  add(target: MemoryTarget, content: string, options?: Call): Promise<MemoryResult>;
  replace(target: MemoryTarget, oldText: string, content: string, options?: Call): Promise<MemoryResult>;
  remove(target: MemoryTarget, oldText: string, options?: Call): Promise<MemoryResult>;
  /** All or nothing, judged on the final size. One undo takes it all back. */
  batch(target: MemoryTarget, operations: readonly MemoryOperation[], options?: Call): Promise<MemoryResult>;
  undo(target: MemoryTarget, options?: Call): Promise<MemoryResult>;
  /** Absent when both stores are disabled. */
  readonly tool: MemoryTool | undefined;
}

/** Opens the two stores. Nothing is read or created before the first call. */
export function createMemory(options: MemoryOptions): Memory {
  if (options.check !== false && typeof options.check !== "function") {
    throw new BriefkitError(
      "invalid-argument",
      "createMemory needs `check`: a scanner, or false to store text unscanned",
    );
  }
  if (!options.storage === !options.homeDir) {
    throw new BriefkitError("invalid-argument", "createMemory needs either `homeDir` or `storage`");
  }
  const stores = Object.values(storesOf(options.settings)).map((store) => open(store, options));
  let queue: Promise<unknown> = Promise.resolve();

  function storeOf(target: MemoryTarget): OpenStore {
    const store = stores.find((one) => one.target === target);
    if (!store) throw new BriefkitError("invalid-argument", 'target must be "memory" or "user"');
    return store;
  }

  function writable(target: MemoryTarget): OpenStore {
    const store = storeOf(target);
    if (store.enabled) return store;
    throw new BriefkitError("memory-disabled", `${store.fileName} is switched off`, {
      fix: `Set ${store.enabledKey} to true in config.yaml.`,
    });
  }

  /** Calls made in parallel run in order. `rehearse` may refuse, so that a refusal creates no home. */
  function inTurn<T>(
    store: OpenStore,
    work: () => Promise<T>,
    rehearse: () => unknown,
    signal?: AbortSignal,
  ): Promise<T> {
    const result = queue.then(async () => {
      if (options.storage) return work();
      const folder = await createFiles({ root: path.dirname(store.path) }).stat(".", {
        origin: "user",
        signal,
      });
      if (!folder.ok && folder.code === "missing") rehearse();
      return withLock(store.path, work, { signal });
    });
    queue = result.catch(() => {});
    return result;
  }

  const batch: Memory["batch"] = async (target, given, { signal } = {}) => {
    const store = writable(target);
    const warnings: Notice[] = [];
    const operations = given.map((operation, index) =>
      numbered(index, given.length, () => {
        if (operation.action === "remove") return operation;
        const content = toStored(operation.content);
        warnings.push(...store.screen.admit(content));
        return { ...operation, content };
      }),
    );
    const result = await inTurn(
      store,
      () => writeOperations(store, operations, signal),
      () => plan(store, [], operations),
      signal,
    );
    return { ...result, notices: [...warnings, ...result.notices] };
  };

  const read: Memory["read"] = async (target, { signal } = {}) => view(storeOf(target), signal);

  return {
    read,
    batch,
    add: (target, content, call) => batch(target, [{ action: "add", content }], call),
    replace: (target, oldText, content, call) =>
      batch(target, [{ action: "replace", oldText, content }], call),
    remove: (target, oldText, call) => batch(target, [{ action: "remove", oldText }], call),
    async undo(target, { signal } = {}) {
      const store = writable(target);
      const refuse = (): never => {
        throw nothingToUndo(store);
      };
      return inTurn(store, () => undoLast(store, signal), refuse, signal);
    },
    tool: createTool({ read, batch }, stores),
  };
}

function open(store: Store, { homeDir, storage, check }: MemoryOptions): OpenStore {
  const file = homeDir ? path.resolve(homeDir, "memories", store.fileName) : store.fileName;
  const journal = `${file}.undo.json`;
  return {
    ...store,
    path: file,
    storage: storage ? storage(file) : fileStorage(file),
    journal: openJournal(storage ? storage(journal) : fileStorage(journal, 4 * MAX_FILE_BYTES), journal),
    screen: createScreen(check, file),
  };
}

async function view(store: OpenStore, signal?: AbortSignal): Promise<MemoryView> {
  const decoded = await decodeText(
    store.enabled ? (await store.storage.read({ signal })).bytes : new Uint8Array(),
  );
  if (!decoded.ok) {
    throw new BriefkitError("unreadable", decoded.reason, { path: store.path, fix: "Save it as UTF-8." });
  }
  const contents = contentsOf(store, store.path, decoded.text);
  const flagged = contents.entries
    .map((entry, index) => ({ index, ruleIds: store.screen.blockedBy(entry) }))
    .filter(({ ruleIds }) => ruleIds.length > 0);
  return { ...contents, enabled: store.enabled, flagged, notices: noticesAbout(store, contents, decoded) };
}
