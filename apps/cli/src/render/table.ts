import { stripVTControlCharacters } from "node:util";

// A longer cell pushes its own row along, not every row.
const MAX_COLUMN_WIDTH = 48;
const WIDE = /[\u1100-\u115f\u2e80-\ua4cf\uac00-\ud7a3\uf900-\ufaff\ufe30-\ufe4f\uff00-\uff60]/g;

function widthOf(cell: string): number {
  const plain = stripVTControlCharacters(cell);
  return plain.length + (plain.match(WIDE)?.length ?? 0);
}

/** Indented, aligned columns. `right` lists those that hold numbers. */
export function table(rows: readonly string[][], { right = [] }: { right?: number[] } = {}): string {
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
  return rows.map((row) => `  ${row.map(pad).join("  ")}`.trimEnd()).join("\n");
}
