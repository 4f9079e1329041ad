import { stripVTControlCharacters } from "node:util";
import { isTerminal } from "../output.js";

// A longer cell pushes its own row along, not every row.
const MAX_COLUMN_WIDTH = 48;
const PIPE_WIDTH = 120;
const OWN_LINE_INDENT = 6;
const WIDE = /[\u1100-\u115f\u2e80-\ua4cf\uac00-\ud7a3\uf900-\ufaff\ufe30-\ufe4f\uff00-\uff60]/g;

function widthOf(cell: string): number {
  const plain = stripVTControlCharacters(cell);
  return plain.length + (plain.match(WIDE)?.length ?? 0);
}

function screenWidth(): number {
  return (isTerminal("stdout") && process.stdout.columns) || PIPE_WIDTH;
}

/** Breaks text that starts at column `indent` between words, so that it fits a terminal. A pipe gets whole lines. */
export function wrap(text: string, indent: number): string {
  if (!isTerminal("stdout")) return text;
  const room = Math.max(20, screenWidth() - indent);
  const lines: string[] = [];
  for (const word of text.split(" ")) {
    const last = lines.at(-1);
    if (last !== undefined && widthOf(`${last} ${word}`) <= room) lines[lines.length - 1] = `${last} ${word}`;
    else lines.push(word);
  }
  return lines.join(`\n${" ".repeat(indent)}`);
}

/**
 * Indented, aligned columns. `right` lists those that hold numbers. With `wrapLast`, a last cell
 * that would run off the screen gets a line of its own.
 */
export function table(
  rows: readonly string[][],
  { right = [], wrapLast = false }: { right?: number[]; wrapLast?: boolean } = {},
): string {
  const widths: number[] = [];
  for (const row of rows) {
    for (const [column, cell] of row.entries()) {
      if (widthOf(cell) <= MAX_COLUMN_WIDTH) widths[column] = Math.max(widths[column] ?? 0, widthOf(cell));
    }
  }
  const pad = (cell: string, column: number): string => {
    const gap = " ".repeat(Math.max(0, (widths[column] ?? 0) - widthOf(cell)));
    return right.includes(column) ? gap + cell : cell + gap;
  };
  const line = (row: string[]): string => `  ${row.map(pad).join("  ")}`.trimEnd();
  const width = screenWidth();
  return rows
    .map((row) => {
      const last = row.at(-1);
      if (!wrapLast || !last || widthOf(line(row)) <= width) return line(row);
      return `${line(row.slice(0, -1))}\n${" ".repeat(OWN_LINE_INDENT)}${wrap(last, OWN_LINE_INDENT)}`;
    })
    .join("\n");
}
