import { explainAsHtml } from "@briefkit/doctor";
import { writeAtomically } from "@briefkit/files";
import { visible } from "@briefkit/text";
import { type Invocation, usageError } from "./command.js";
import { write } from "./output.js";

/** `explain --html`. It replaces only a page, so a slip such as `--html AGENTS.md` loses nothing. */
export async function writePage(invocation: Invocation, name: string): Promise<void> {
  if (name === "-" && invocation.json) throw usageError("--html - and --json both need standard output");
  const cwd = invocation.resolve(invocation.args[0] ?? ".");
  const page = await explainAsHtml({ ...invocation.sessionOptions, cwd, agent: invocation.value("agent") });
  if (name === "-") return write("stdout", page);
  const isPage = /\.html?$/i.test(name);
  if (!(await writeAtomically(invocation.resolve(name), page, isPage ? {} : { ifBytes: null }))) {
    throw usageError(`${name} exists, and is not named like a page`, "Give a name that ends in .html.");
  }
  write("stderr", `Wrote ${visible(name)}\n`);
}
