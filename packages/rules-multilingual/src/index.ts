export { multilingualPack as default } from "./pack.js";
