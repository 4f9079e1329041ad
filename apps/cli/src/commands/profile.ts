import { listProfiles, profileHome, resolveHome, useProfile } from "@briefkit/config";
import { relativePath } from "@briefkit/files";
import { createProfile } from "@briefkit/session/internal";
import { BriefkitError, type Notice, visible } from "@briefkit/text";
import type { Command, ExitCode, Invocation } from "../command.js";
import { showOutcome, showRefusal } from "../render/outcome.js";
import { pickForm } from "../subcommand.js";

export const command: Command = {
  usage: ["profile [list]", "profile create NAME", "profile use NAME"],
  maxArgs: Number.POSITIVE_INFINITY,
  examples: ["profile create work", "profile use work", "profile use default", "-p work build"],
  async run(invocation) {
    const [action, name = ""] = pickForm(
      "profile",
      { list: [], create: ["NAME"], use: ["NAME"] },
      invocation.args,
    );
    // These must work when active_profile names one that is gone, since they are how that gets repaired.
    const { root } = await resolveHome({ ...invocation.sessionOptions, profile: "default" });
    if (action === "list") return list(invocation, root);
    try {
      const { dir } =
        action === "use" ? await useProfile(root, name) : (await createProfile(root, name)).home;
      const text =
        action === "use"
          ? `Now using ${name}, in ${visible(dir)}`
          : `Created ${visible(dir)}\nUse it once with -p ${name}, or from now on with briefkit profile use ${name}.`;
      return showOutcome(invocation, text, { profile: name, path: relativePath(invocation.cwd, dir) });
    } catch (error) {
      if (error instanceof BriefkitError && error.code === "profile-exists")
        return showRefusal(invocation, error);
      throw error;
    }
  },
};

async function list(invocation: Invocation, root: string): Promise<ExitCode> {
  const notices: Notice[] = [];
  const active = await resolveHome(invocation.sessionOptions).catch((error: unknown) => {
    if (invocation.sessionOptions.profile || !(error instanceof BriefkitError)) throw error;
    notices.push({
      level: "warning",
      code: error.code,
      message: error.reason,
      path: error.path,
      fix: error.fix,
    });
  });
  const homes = (await listProfiles(root)).map((name) => profileHome(root, name));
  const width = Math.max(...homes.map(({ profile }) => profile.length));
  const lines = homes.map(
    ({ profile, dir }) =>
      `${profile === active?.profile ? "*" : " "} ${profile.padEnd(width)}  ${visible(dir)}`,
  );
  const profiles = homes.map(({ profile, dir }) => ({
    name: profile,
    path: relativePath(invocation.cwd, dir),
  }));
  return showOutcome(invocation, lines.join("\n"), { active: active?.profile ?? null, profiles }, notices);
}
