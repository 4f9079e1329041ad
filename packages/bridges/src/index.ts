export { serveMcp } from "./mcp/serve.js";
