import base from "../testing/vitest.config.js";

// These install from the registry and take minutes, so `npm test` leaves them out.
export default {
  ...base,
  test: { ...base.test, include: ["tooling/release/*.check.ts"], testTimeout: 600_000, hookTimeout: 600_000 },
};
