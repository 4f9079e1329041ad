export { secretsPack as default } from "./pack.js";
