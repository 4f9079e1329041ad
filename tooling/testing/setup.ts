import fc from "fast-check";

// The same cases on every run. FUZZ_SEED and FUZZ_RUNS explore further.
fc.configureGlobal({
  seed: Number(process.env.FUZZ_SEED ?? 20261225),
  numRuns: Number(process.env.FUZZ_RUNS ?? 200),
});
