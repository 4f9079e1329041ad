export { cliPath, runCli } from "./cli.js";
export { savedForms } from "./saved-forms.js";
export { fifo, git, link, makeTree, readTree } from "./tree.js";
