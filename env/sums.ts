export const sumOf = (values: readonly number[]) => values.reduce((sum, value) => sum + value, 0);
export const meanOf = (values: readonly number[]) => sumOf(values) / values.length;
export const clamp = (value: number, least: number, most: number) => Math.max(least, Math.min(most, value));
