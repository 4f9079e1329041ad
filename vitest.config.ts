export { default } from "./tooling/testing/vitest.config.js";
