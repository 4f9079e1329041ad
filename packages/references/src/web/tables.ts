import type TurndownService from "turndown";
import { childrenOf, type Element } from "./dom.js";

const MAX_SPAN = 100;

/** Tables become Markdown tables. One that holds code blocks or other tables is layout, and becomes blocks. */
export function addTableRules(service: TurndownService): void {
  const contentOf = new WeakMap<Element, string>();
  service.addRule("cell", {
    filter: ["th", "td", "caption"],
    replacement(content, cell: Element) {
      contentOf.set(cell, content.trim());
      return "";
    },
  });
  service.addRule("table", {
    filter: "table",
    replacement(_, table: Element) {
      const parts = childrenOf(table);
      const rows = parts
        .flatMap(childrenOf)
        .filter(({ nodeName }) => nodeName === "TR")
        .map(childrenOf);
      const textOf = (cell: Element): string => contentOf.get(cell) ?? "";
      const captions = parts.filter(({ nodeName }) => nodeName === "CAPTION").map(textOf);
      const blocks = table.querySelector("table, pre")
        ? rows.flat().map(textOf)
        : [render(toGrid(rows, textOf))];
      return `\n\n${[...captions, ...blocks].filter(Boolean).join("\n\n")}\n\n`;
    },
  });
}

/** A cell that spans leaves empty ones, so that the others stay under their headings. */
function toGrid(rows: Element[][], textOf: (cell: Element) => string): string[][] {
  const grid = rows.map((): string[] => []);
  for (const [top, cells] of rows.entries()) {
    const own = grid[top] ?? [];
    let left = 0;
    for (const cell of cells) {
      while (own[left] !== undefined) left++;
      const width = spanOf(cell, "colspan");
      for (const row of grid.slice(top, top + spanOf(cell, "rowspan"))) {
        for (let column = left; column < left + width; column++) row[column] = "";
      }
      own[left] = textOf(cell)
        .replaceAll("|", "\\|")
        .split("\n")
        .map((line) => line.trim())
        .filter(Boolean)
        .join("<br>");
    }
  }
  return grid;
}

function spanOf(cell: Element, name: string): number {
  return Math.max(1, Math.min(MAX_SPAN, Number.parseInt(cell.getAttribute(name) ?? "", 10) || 1));
}

function render(grid: string[][]): string {
  const width = grid.reduce((widest, row) => Math.max(widest, row.length), 0);
  const line = (row: string[]): string =>
    `| ${Array.from({ length: width }, (_, at) => row[at] ?? "").join(" | ")} |`;
  const [heading = [], ...rest] = grid;
  return width === 0 ? "" : [heading, Array<string>(width).fill("---"), ...rest].map(line).join("\n");
}
