#!/usr/bin/env node
// This becomes dist/bin.js. Most of a short run is Node finding and compiling code, so the chunks that
// `build` and `hook` need come from one file, with V8's bytecode for it where this Node made the build.
const fs = require("node:fs");
const vm = require("node:vm");

const PARAMETERS = ["module", "exports", "require", "__filename", "__dirname"];
const cachePath = `${__dirname}/hot-${process.version}-${process.platform}-${process.arch}.cache`;
const cachedData = fs.existsSync(cachePath) ? fs.readFileSync(cachePath) : undefined;
const script = new vm.Script(fs.readFileSync(`${__dirname}/hot.js`, "utf8"), {
  filename: "hot.js",
  cachedData,
});
const hot = script.runInThisContext();
const loaded = new Map();

function load(name) {
  if (!name.startsWith("./")) return require(name);
  if (!loaded.has(name)) {
    const filename = __dirname + name.slice(1);
    const run = hot[name] ?? vm.compileFunction(fs.readFileSync(filename, "utf8"), PARAMETERS, { filename });
    const chunk = { exports: {} };
    loaded.set(name, chunk);
    run(chunk, chunk.exports, load, filename, __dirname);
  }
  return loaded.get(name).exports;
}

// For the build, which runs the commands once to see what they load.
module.exports = { PARAMETERS, cachePath, loaded, script };
load("./start.js");
