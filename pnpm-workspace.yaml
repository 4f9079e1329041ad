packages:
  - packages/*
  - apps/*
  - tooling/bench
onlyBuiltDependencies:
  - esbuild
