#!/usr/bin/env node
// This becomes dist/bin.js. Most of a short run is Node finding and compiling code, so the chunks that
// `build` and `hook` need come from one file, with V8's bytecode for it.
const fs = require("node:fs");
const vm = require("node:vm");

const PARAMETERS = ["module", "exports", "require", "__filename"];
const hotPath = `${__dirname}/hot.js`;
const use = process.argv.includes("hook") ? "hook" : "build";
// The build puts a hash of hot.js here, since V8 tells stale bytecode only by the length of its source.
const cachePath = `${__dirname}/${use}-HOT_HASH-${process.version}-${process.platform}-${process.arch}.cache`;
const cachedData = attempt(() => fs.readFileSync(cachePath));
const script = new vm.Script(fs.readFileSync(hotPath).toString("latin1"), { filename: hotPath, cachedData });
const hot = {};
const loaded = new Map();

function load(name) {
  if (!name.startsWith("./")) return require(name);
  if (!loaded.has(name)) loaded.set(name, hot[name]?.() ?? runChunk(__dirname + name.slice(1)));
  return loaded.get(name);
}

function runChunk(filename) {
  const chunk = { exports: {} };
  const run = vm.compileFunction(fs.readFileSync(filename, "utf8"), PARAMETERS, { filename });
  run(chunk, chunk.exports, load, filename);
  return chunk.exports;
}

/**
 * Bytecode holds only for one release of Node, so under another the first run leaves its own. It goes beside
 * the code, where whoever could forge it could change the code too. Options could make it unfit for other runs.
 */
function mayStoreBytecode() {
  // Another command's bytecode would lack most of what `build` runs, and would stay.
  if (!process.argv.includes(use)) return false;
  if (cachedData || process.env.NODE_OPTIONS || process.execArgv.length > 0) return false;
  return attempt(() => fs.accessSync(__dirname, fs.constants.W_OK) ?? true) ?? false;
}

function storeBytecode() {
  const draft = `${cachePath}.${process.pid}`;
  attempt(() => {
    // V8 runs it unchecked, so it must be whole on the disk before it has its name.
    fs.writeFileSync(draft, script.createCachedData(), { flag: "wx", mode: 0o644, flush: true });
    fs.renameSync(draft, cachePath);
  });
  attempt(() => fs.unlinkSync(draft));
}

/** Without bytecode only time is lost. */
function attempt(work) {
  try {
    return work();
  } catch {
    return undefined;
  }
}

// For the build, which runs the commands once to see what they load.
module.exports = { cachePath, loaded, script };
script.runInThisContext()(hot, load, hotPath);
load("./start.js").start(mayStoreBytecode() ? storeBytecode : undefined);
