import { BriefkitError } from "@briefkit/text";
import fc from "fast-check";
import { expect, test } from "vitest";
import { ATTACK, converse, HOST_NAMES } from "../testing/conversation.js";

const PIECES = [
  "api",
  "/",
  "..",
  "\\",
  "\0",
  "\n",
  " ",
  "~",
  "'",
  "cd ",
  "&&",
  "*",
  "@file:",
  "@folder:",
  "a.py",
  "\ud800",
  "*** Add File: ",
  "<hook_context>",
  "x".repeat(300),
];
const words = fc.array(fc.constantFrom(...PIECES), { maxLength: 8 }).map((pieces) => pieces.join(""));
const anything = fc.oneof(words, fc.array(words, { maxLength: 3 }), fc.jsonValue({ maxDepth: 2 }));
const mostly = <T>(usual: fc.Arbitrary<T>) =>
  fc.oneof({ arbitrary: usual, weight: 6 }, { arbitrary: anything, weight: 1 });
const argumentName = fc.constantFrom(
  "command",
  "file_path",
  "path",
  "paths",
  "dir_path",
  "workdir",
  "cwd",
  "include",
);

const event = fc.record(
  {
    hook_event_name: mostly(
      fc.constantFrom(
        "SessionStart",
        "UserPromptSubmit",
        "BeforeAgent",
        "PostToolUse",
        "AfterTool",
        "PreCompress",
        "constructor",
      ),
    ),
    session_id: mostly(fc.constantFrom("a", "b")),
    agent_id: mostly(fc.constant(null)),
    cwd: mostly(fc.constantFrom("", "api", "gone")),
    source: mostly(fc.constantFrom("startup", "resume", "clear", "compact", "manual")),
    transcript_path: mostly(fc.constantFrom("", "api", "api/a.py")),
    prompt: anything,
    tool_name: mostly(fc.constantFrom("Read", "Bash", "apply_patch", "read_many_files", "run_shell_command")),
    tool_input: mostly(fc.dictionary(argumentName, anything, { maxKeys: 3 })),
    tool_response: anything,
  },
  { requiredKeys: ["hook_event_name", "tool_name", "tool_input"] },
);

test.each(HOST_NAMES)(
  "whatever %s sends gets an answer in its format, or a named error",
  async (host) => {
    const talk = converse(
      host,
      { "api/AGENTS.md": "Rules.", "api/CLAUDE.md": ATTACK, "api/a.py": "x" },
      { "SOUL.md": "Terse." },
    );
    const inProject = (value: unknown) =>
      typeof value === "string" ? `${talk.cwd}/${value.replaceAll("..", ".")}` : talk.cwd;
    await fc.assert(
      fc.asyncProperty(event, async (fields) => {
        try {
          const places = { cwd: inProject(fields.cwd), transcript_path: inProject(fields.transcript_path) };
          const { output = {}, text, notices } = await talk.send({ ...fields, ...places });
          expect(["hookSpecificOutput", "systemMessage"]).toEqual(
            expect.arrayContaining(Object.keys(output)),
          );
          expect(text.length).toBeLessThanOrEqual(10_000);
          expect(text).not.toContain(ATTACK);
          expect(
            notices.filter(({ code }) => ["hints-failed", "unwritable", "bad-snapshot"].includes(code)),
          ).toEqual([]);
        } catch (error) {
          if (!(error instanceof BriefkitError)) throw error;
          expect(["bad-hook-input", "no-directory"]).toContain(error.code);
        }
      }),
    );
  },
  300_000,
);
