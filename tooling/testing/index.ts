export { cliPath, runCli } from "./cli.js";
export { asUtf32, savedForms } from "./saved-forms.js";
export { fifo, git, link, makeTree, readTree } from "./tree.js";
