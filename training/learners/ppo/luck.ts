// Most of what follows a decision is the dice's doing. Taking that share out of the advantages leaves their mean as it
// was, since luck averages 0 whatever is chosen, and cuts their noise.
import type { Segment } from './advantages.ts';

const RIDGE = 1e-3;

/** Solves a symmetric, positive definite system whose rows end in their right-hand sides. */
function solve(rows: Float64Array[]): number[] {
  for (const [pivot, row] of rows.entries())
    for (const other of rows) {
      const factor = other === row ? 0 : other[pivot] / row[pivot];
      for (let at = pivot; at < row.length; at++) other[at] -= factor * row[at];
    }
  return rows.map((row, pivot) => row[rows.length] / row[pivot]);
}

/** The weights by which `luck`, a line of `size` numbers for each step, best explains `changes`. */
function fit(luck: Float32Array, size: number, changes: Float32Array): number[] {
  const rows = Array.from({ length: size }, (_, row) => new Float64Array(size + 1).fill(RIDGE, row, row + 1));
  for (let step = 0; step < changes.length; step++)
    for (let row = 0; row < size; row++) {
      const measure = luck[step * size + row];
      if (measure === 0) continue;
      for (let column = 0; column < size; column++) rows[row][column] += measure * luck[step * size + column];
      rows[row][size] += measure * changes[step];
    }
  return solve(rows);
}

/** What chance did at each step of a rollout. */
export class Luck {
  private readonly size: number;
  private readonly measures: Float32Array;

  constructor(steps: number, measures: number) {
    this.size = 2 * measures;
    this.measures = new Float32Array(steps * this.size);
  }

  /** Each measure is kept twice: as it is, and by how open the game was, since luck counts for less once it is decided. */
  note(step: number, measures: Float32Array, value: number): void {
    const openness = Math.max(0, 1 - value * value);
    for (let at = 0; at < measures.length; at++) {
      this.measures[step * this.size + 2 * at] = measures[at];
      this.measures[step * this.size + 2 * at + 1] = openness * measures[at];
    }
  }

  /** Takes the luck so far out of each prospect and outcome. */
  remove(segments: Segment[], seats: Int8Array, prospects: Float32Array): void {
    const { size, measures } = this;
    const sign = (step: number) => 1 - 2 * seats[step];
    const changes = new Float32Array(prospects.length);
    for (const { steps, outcome } of segments)
      steps.forEach((step, index) => {
        const next = steps[index + 1];
        changes[step] = (next === undefined ? outcome : sign(next) * prospects[next]) - sign(step) * prospects[step];
      });
    const weights = fit(measures, size, changes);
    for (const segment of segments) {
      let fortune = 0;
      for (const step of segment.steps) {
        prospects[step] -= sign(step) * fortune;
        for (let at = 0; at < size; at++) fortune += weights[at] * measures[step * size + at];
      }
      segment.outcome -= fortune;
    }
  }
}
