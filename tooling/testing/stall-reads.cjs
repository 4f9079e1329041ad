// Preloaded into a child process. Opening any file named stuck* then blocks a real file thread for good,
// as a dead network mount does: it opens the FIFO in STALL_FIFO, which nobody ever writes.
const fs = require("node:fs");

const open = fs.open;
fs.open = (file, ...rest) =>
  /[/\\]stuck[^/\\]*$/.test(String(file))
    ? open(process.env.STALL_FIFO, "r", rest.at(-1))
    : open(file, ...rest);
