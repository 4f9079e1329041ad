import path from "node:path";
import { importLine } from "@briefkit/discovery/internal";
import { decodeForEditing, relativePath, writeAtomically } from "@briefkit/files";
import type { Session, SessionOptions } from "@briefkit/session";
import { BriefkitError } from "@briefkit/text";
import type { Remedy } from "../checks/types.js";
import { objectionTo } from "./trial.js";

export interface Edit {
  /** Absent for a new file. */
  before?: string;
  after: string;
}

export type Outcome = ({ done: true; path: string } & Edit) | { done: false; path: string; reason: string };

/** Adds a remedy's line to the end of its file. Every byte that was there stays. */
export async function apply(remedy: Remedy, session: Session, options: SessionOptions): Promise<Outcome> {
  const { files, cwd } = session;
  const { signal } = options;
  const file = path.join(files.root, remedy.into);
  const line = remedy.kind === "import" ? importLine(remedy.into, remedy.target) : remedy.pattern;
  const refused = (why: string): Outcome => ({
    done: false,
    path: relativePath(cwd, file),
    reason: `the line ${line} was not added: ${why}`,
  });

  const place = await files.checkWrite(file, { signal });
  if (!place.ok) return refused(`the file ${place.reason}`);
  const { realPath } = place;
  // A repository could aim a link at a script, where the added line would run.
  if (realPath !== file && (remedy.kind === "ignore" || !/\.mdc?$/i.test(realPath)))
    return refused("the file is a link to another kind of file");
  const read = await files.readBytes(file, { signal });
  if (!read.ok && read.code !== "missing") return refused(`the file ${read.reason}`);
  const editable = decodeForEditing(read.ok ? read.bytes : new Uint8Array());
  if (!editable)
    return refused("the file is neither UTF-8 nor UTF-16, and could not be written back as it is");
  const { text, eol, encode } = editable;
  if (text.split("\n").some((each) => each.trim() === line))
    return refused("the file has it already, to no effect");

  const after = text + gapAfter(text, eol, remedy) + line + eol;
  const objection =
    remedy.kind === "import" && (await objectionTo(remedy, { session, options, realPath, text: after }));
  if (objection) return refused(objection);
  try {
    const written = await writeAtomically(realPath, encode(after), {
      ifBytes: read.ok ? read.bytes : null,
      signal,
    });
    if (!written) return refused("the file changed meanwhile");
  } catch (error) {
    if (!(error instanceof BriefkitError)) throw error;
    return refused(`the file ${error.reason}`);
  }
  return { done: true, path: relativePath(cwd, realPath), before: read.ok ? text : undefined, after };
}

/** An import gets a paragraph of its own, or joins the imports that end the file. */
function gapAfter(text: string, eol: string, { kind }: Remedy): string {
  if (text === "") return "";
  const ending = text.endsWith("\n") ? "" : eol;
  const lastLine = (text + ending).split("\n").at(-2)?.trim() ?? "";
  return kind === "ignore" || lastLine === "" || /^@\S+$/.test(lastLine) ? ending : ending + eol;
}
