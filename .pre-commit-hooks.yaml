- id: briefkit-scan
  name: briefkit scan
  description: Finds prompt injection in the files that instruct AI agents.
  entry: briefkit scan
  # Install briefkit first. pre-commit's own Node environment can't build this workspace.
  language: system
  files: |
    (?xi)(^|/)(
      (agents?(\.override)?|claude(\.local)?|gemini|\.?hermes|soul|skill|copilot-instructions)\.md
      |\.(cursor|windsurf|cline)rules
      |\.claude/rules/.*\.md
      |.*\.(mdc|instructions\.md)
    )$
