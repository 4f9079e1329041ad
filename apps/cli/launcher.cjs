#!/usr/bin/env node
// This becomes dist/bin.js. Most of a short run is Node finding and compiling code, so the chunks that
// `build` and `hook` need come from one file, with V8's bytecode for it where this Node made the build.
const fs = require("node:fs");
const vm = require("node:vm");

const PARAMETERS = ["module", "exports", "require", "__filename"];
const hotPath = `${__dirname}/hot.js`;
const use = process.argv.includes("hook") ? "hook" : "build";
const cachePath = `${__dirname}/${use}-${process.version}-${process.platform}-${process.arch}.cache`;
const cachedData = fs.existsSync(cachePath) ? fs.readFileSync(cachePath) : undefined;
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

// For the build, which runs the commands once to see what they load.
module.exports = { cachePath, loaded, script };
script.runInThisContext()(hot, load, hotPath);
load("./start.js").start();
