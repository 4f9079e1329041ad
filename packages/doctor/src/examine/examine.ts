import path from "node:path";
import { type Agents, type Discovery, discover, openAgents } from "@briefkit/discovery";
import { type Files, relativePath } from "@briefkit/files";
import { wouldIgnore } from "@briefkit/files/internal";
import { createSession, type Session, type SessionOptions } from "@briefkit/session";
import type { Notice } from "@briefkit/text";
import { type Document, isSomeoneElses, readDocuments } from "./documents.js";
import { isDocumentation, rightNameOf } from "./fates.js";
import { longLineNotices } from "./lines.js";
import { prefillDocuments } from "./prefill.js";
import { remembering } from "./remember.js";
import { isWithin, readTree, type Tree } from "./tree.js";

/** All that the checks know. A `file` starts at the project's root, and a `path` at the working directory. */
export interface Examination {
  session: Session;
  /** The working directory, from the project's root. */
  here: string;
  inGit: boolean;
  tree: Tree;
  /** The texts whose content is judged: each once, and none that is blocked or a sample. */
  documents: Document[];
  souls: Document[];
  everyDocument: Document[];
  agents: Agents;
  notices: Notice[];
  shown(file: string): string;
  readText(file: string): Promise<string | undefined>;
  wouldIgnore(file: string): Promise<boolean>;
}

/** Builds the session that `explain` shows, with one walk of the tree for it and for every check. */
export async function examine(options: SessionOptions): Promise<Examination> {
  const { env, signal } = options;
  let seen: { files: Files; tree: Tree } | undefined;
  let skipped: Discovery["skipped"] = [];
  const session = await createSession({
    ...options,
    nested: true,
    async discover(how) {
      const guarded = how.files as Files;
      seen = { files: remembering(guarded), tree: await readTree(guarded, how.signal) };
      const nested = filesBelow(seen.tree, fromRoot(guarded, how.cwd));
      const found = await (options.discover ?? discover)({ ...how, files: seen.files, nested });
      skipped = found.skipped;
      return found;
    },
  });
  const { files, tree } = seen as NonNullable<typeof seen>;
  const { cwd, home } = session;
  const here = fromRoot(files, cwd);
  const shown = (file: string): string => relativePath(cwd, path.join(files.root, file));
  const prefill = await prefillDocuments(session, signal);
  const everyDocument = [...(await readDocuments(session, files, skipped, signal)), ...prefill.documents];
  const documents = onceEach(everyDocument.filter((document) => isJudged(document, here)));
  const treeNotices = tree.notices.filter(({ level }) => level !== "info");
  return {
    session,
    here,
    inGit: (await files.stat(".git", { origin: "user", signal })).ok,
    tree,
    documents,
    souls: everyDocument.filter(({ role }) => role === "soul"),
    everyDocument,
    agents: await openAgents({ cwd, files, homes: [home.root, home.dir], env, paths: [], signal }),
    notices: [
      ...treeNotices.map((notice) => ({ ...notice, path: shown(notice.path ?? "") })),
      ...prefill.notices,
      ...documents.flatMap(longLineNotices),
    ],
    shown,
    async readText(file) {
      const read = await files.readText(file, { signal });
      return read.ok ? read.text : undefined;
    },
    wouldIgnore: (file) => wouldIgnore(files, file, { signal }),
  };
}

function fromRoot({ root }: Files, directory: string): string {
  return directory === root ? "" : relativePath(root, directory);
}

function filesBelow({ files }: Tree, here: string): readonly string[] {
  return here === ""
    ? files
    : files.filter((file) => isWithin(here, file)).map((file) => file.slice(here.length + 1));
}

function isJudged(document: Document, here: string): boolean {
  const { role, path, file, directory, report, scan, text } = document;
  if (role === "prefill") return true;
  if (role === "soul" || text.trim() === "" || isSomeoneElses(path) || isDocumentation(document))
    return false;
  if (report?.status === "blocked" || scan.verdict === "block") return false;
  // An imported package.json holds no prose.
  if (role === "import") return /\.(?:mdc?|markdown|txt)$/i.test(file);
  return !rightNameOf(document) || (role === "main" && isWithin(directory, here));
}

/** A link and its target, or two copies side by side, have the same faults. The one that loads speaks for both. */
function onceEach(documents: Document[]): Document[] {
  const seen = new Set<string>();
  const isFirst = (key: string): boolean => !seen.has(key) && Boolean(seen.add(key));
  const isCopy = ({ report }: Document): number => Number(report?.status === "duplicate");
  return documents
    .toSorted((a, b) => isCopy(a) - isCopy(b))
    .filter(({ realPath, directory, text }) => isFirst(realPath) && isFirst(`${directory}\0${text.trim()}`));
}
