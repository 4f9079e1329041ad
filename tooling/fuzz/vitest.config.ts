import base from "../testing/vitest.config.js";

// Each of these runs for minutes, so `npm test` leaves them out.
export default {
  ...base,
  test: {
    ...base.test,
    include: ["tooling/fuzz/*.fuzz.ts"],
    fileParallelism: false,
    disableConsoleIntercept: true,
    testTimeout: 0,
  },
};
