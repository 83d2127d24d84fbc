/** Aligns cells in columns: the first `leftColumns` to the left, and the rest to the right. */
export function table(rows: (string | number)[][], leftColumns = 1): string {
  const cells = rows.map((row) => row.map(String));
  const widths = cells[0].map((_, column) => Math.max(...cells.map((row) => row[column]?.length ?? 0)));
  const pad = (cell: string, column: number) =>
    column < leftColumns ? cell.padEnd(widths[column]) : cell.padStart(widths[column]);
  return cells.map((row) => row.map(pad).join('  ').trimEnd()).join('\n');
}

export const fixed = (digits: number) => (value: number) => value.toFixed(digits).replace(/^-(?=[0.]+$)/, '');
export const signed = (digits: number) => (value: number) => fixed(digits)(value).replace(/^(?=.*[1-9])(?!-)/, '+');
export const percent = (share: number) => `${(100 * share).toFixed(1)}%`;

export function span({ low, high }: { low: number; high: number }, format: (value: number) => string): string {
  return `${format(low)} to ${format(high)}`;
}
