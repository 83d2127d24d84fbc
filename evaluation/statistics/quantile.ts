/** The lowest value that at least `share` of the values do not exceed. */
export function quantile(values: readonly number[], share: number): number {
  return Float64Array.from(values).sort()[Math.max(0, Math.ceil(share * values.length) - 1)];
}
