// What the kernel asks of the scanner. As WebAssembly, it imports these functions.

export { kindOf } from "../reading/letters.js";
export { report } from "../sweep/leads.js";
export { roleOf } from "../sweep/roles.js";
