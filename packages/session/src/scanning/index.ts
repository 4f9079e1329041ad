export { type CheckOptions, loadCheck } from "./load-check.js";
