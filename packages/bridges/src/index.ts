export { answerHook } from "./hook/answer.js";
export { hookConfig } from "./hook/config.js";
export { serveMcp } from "./mcp/serve.js";
