packages:
  - packages/*
  - apps/*
  - tooling/bench
  - tooling/release
onlyBuiltDependencies:
  - esbuild
