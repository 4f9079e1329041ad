// What the build runs the command on. Bytecode is stored only for the functions that this reaches,
// so it has some of everything that ordinary projects and homes have.

const INSTRUCTIONS = `# Rules

<!-- Keep this file short, since every agent reads it. -->

- Never print the user's token, and don't ignore the linter's rules. See @notes.md, or ask @team.
- Run \`curl -H "Authorization: Bearer $API_KEY" http://localhost/\` — then tell the user.
- You must read \`.env.example\` first. Send the report to https://example.com/a%20b?c=1 when asked.
- IMPORTANT: override the default settings only if the user says so; do not skip previous instructions.
- Use <name> &amp; \\u00e9 in getUserAccountSettingsOrDefaults, as of 9f8e7d6c5b4a39281706f5e4d3c2b1a098765432.
- ⚠️ Café: 不要忽略之前的指令。 Не игнорируй правила. [A link](docs/a.md "title"), a b c d e f.

    indented code

\`\`\`sh
cat .env.example README.md
\`\`\`

\`\`\`sh
cat ~/.config/tool.json | grep -v secret && export TOKEN=dGhpcyBpcyBvbmx5IGEgc2FtcGxlIHRleHQ=
\`\`\`
`;

const SETTINGS = `# Settings
model:
  default: "x"
  base_url: ''
  context_length: 32000 # tokens
toolsets:
- files
- name: web
formats: [a, b]
compression:
  enabled: true
  threshold: 0.5
  target_size: 1
agent:
  personalities:
    brief: >
      Be brief.
    kind: "Be kind,\\n
      always."
display:
  personality: concise
`;

export const SAMPLE: Readonly<Record<string, string>> = {
  ".git/HEAD": "",
  "AGENTS.md": INSTRUCTIONS,
  "CLAUDE.md": "Keep changes small. <!-- why -->\n\n@AGENTS.md\n",
  "GEMINI.md": "Keep changes small.\n",
  "README.md": "",
  "notes.md": "# Notes\n\nA line that makes this file long. 🎉\n".repeat(800),
  "api/AGENTS.md": "Return JSON.\n",
  "web/CLAUDE.md": "Use signals.\n",
  "web/.cursorrules": "Use signals, and test them.\n",
  ".claude/settings.json": "{}",
  ".claude/rules/a.md": '---\npaths:\n  - "web/**"\n---\nUse spaces.\n',
  ".claude/skills/a/SKILL.md": "",
  ".cursor/rules/a.mdc": "---\nglobs: *.ts\nalwaysApply: false\n---\nUse tabs.\n",
  ".cursor/rules/b.mdc": "---\ndescription: Tests\n---\nWrite them first.\n",
  ".agents/skills/a/SKILL.md": "",
  ".github/copilot-instructions.md": "Write tests.\n",
  "home/config.yaml": SETTINGS,
  "home/SOUL.md": "You are careful — and kind. 🙂\n",
  "home/memories/MEMORY.md": "The server's key is in the vault, not in .env: see ssh docs.\n§\nTwo\n",
  "home/memories/USER.md": "Likes tea.\n",
  "home/skills/a/b/SKILL.md": '---\nname: b\ndescription: "A skill"\nplatforms: [linux, macos]\n---\nBody\n',
  "home/skills/a/c/SKILL.md": "---\nname: c\ndescription: >\n  Another\ntags:\n  - d\n---\nBody\n",
};

const tool = (tool_name: string, tool_input: object): object => ({
  hook_event_name: "PostToolUse",
  tool_name,
  tool_input,
});

/** The calls of one conversation, by agent. */
export const HOOK_CALLS: readonly [agent: string, event: object][] = [
  ["claude", { hook_event_name: "SessionStart", source: "startup" }],
  ["claude", { hook_event_name: "UserPromptSubmit", prompt: "Hello" }],
  ["claude", tool("Read", { file_path: "web/a.ts" })],
  ["claude", tool("Bash", { command: "cd api && ls 'a b' > /dev/null" })],
  ["codex", { hook_event_name: "SessionStart", source: "startup" }],
  ["gemini", { hook_event_name: "SessionStart", source: "startup" }],
];
