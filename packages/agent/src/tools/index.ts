import type { ToolSet } from "ai";
import type { Workplace } from "./define.js";
import { readFile } from "./read-file.js";
import { searchFiles } from "./search-files.js";
import { terminal } from "./terminal.js";
import { writeFile } from "./write-file.js";

export function projectTools(place: Workplace): ToolSet {
  return {
    read_file: readFile(place),
    search_files: searchFiles(place),
    write_file: writeFile(place),
    terminal: terminal(place),
  };
}
