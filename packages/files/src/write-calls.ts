import fs from "node:fs";
import { isOnLocalDisk } from "./local-disk.js";

/** The quick calls around a write: those that wait for no data to reach the disk. */
export interface WriteCalls {
  access(file: string, mode: number): Promise<void>;
  link(existing: string, file: string): Promise<void>;
  lstat(file: string): Promise<fs.Stats>;
  mkdir(folder: string): Promise<unknown>;
  readdir(folder: string): Promise<string[]>;
  readlink(file: string): Promise<string>;
  realpath(file: string): Promise<string>;
  rmdir(folder: string): Promise<void>;
  stat(file: string): Promise<fs.Stats>;
  unlink(file: string): Promise<void>;
  writeFile(file: string, data: string | Uint8Array, options: { flag: "wx"; mode?: number }): Promise<void>;
}

const DIRECT: WriteCalls = {
  access: async (file, mode) => fs.accessSync(file, mode),
  link: async (existing, file) => fs.linkSync(existing, file),
  lstat: async (file) => fs.lstatSync(file),
  mkdir: async (folder) => fs.mkdirSync(folder),
  readdir: async (folder) => fs.readdirSync(folder),
  readlink: async (file) => fs.readlinkSync(file),
  realpath: async (file) => fs.realpathSync.native(file),
  rmdir: async (folder) => fs.rmdirSync(folder),
  stat: async (file) => fs.statSync(file),
  unlink: async (file) => fs.unlinkSync(file),
  writeFile: async (file, data, options) => fs.writeFileSync(file, data, options),
};

/** On a local disk they take microseconds on this thread, and merely loading `fs.promises` takes milliseconds. */
export function callsFor(file: string): WriteCalls {
  return isOnLocalDisk(file) ? DIRECT : fs.promises;
}
