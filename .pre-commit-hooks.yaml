- id: briefkit-scan
  name: briefkit scan
  description: Finds prompt injection in the files that instruct AI agents.
  entry: briefkit scan
  # Install briefkit first. pre-commit's own Node environment can't build this workspace.
  language: system
  # No pattern of names tells which documents an instruction file imports or links to,
  # so the hook scans the project, as CI does.
  pass_filenames: false
  always_run: true
