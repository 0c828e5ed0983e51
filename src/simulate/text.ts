import type { Simulation } from "./report.ts";
import { type Rows, summaryOf, tablesOf } from "./tables.ts";

/** Replaces control characters, so that a name cannot move the cursor or start a new line. */
const printable = (text: string) => text.replace(/[\p{Cc}\u2028-\u202e\u2066-\u2069]/gu, "\ufffd");

/** Lines rows up in columns: names to the left, and figures to the right. */
export function textTable(rows: Rows): string {
  const width = (column: number) =>
    rows.reduce((widest, row) => Math.max(widest, row[column]?.length ?? 0), 0);
  const pad = (cell: string, column: number) =>
    column === 0 ? cell.padEnd(width(0)) : cell.padStart(width(column));
  return rows.map((row) => printable(row.map(pad).join("  ")).trimEnd()).join("\n");
}

/** A simulation as tables for a terminal. */
export function simulationText(found: Simulation): string {
  const tables = Object.values(tablesOf(found)).map(textTable);
  const warnings = found.warnings.map((warning) => printable(`Warning: ${warning}`));
  return `${[printable(`${found.game}: ${summaryOf(found)}`), ...tables, ...warnings].join("\n\n")}\n`;
}
