import type { Batch } from '../../models/batch.ts';
import type { Arena, Episode, Observation } from './arena.ts';
import type { Samples } from './loss.ts';

function withRoom<Numbers extends Float32Array | Int32Array>(array: Numbers, length: number): Numbers {
  if (array.length >= length) return array;
  const larger = new (array.constructor as new (length: number) => Numbers)(Math.ceil(1.5 * length));
  larger.set(array);
  return larger;
}

/** The features of a growing list of decisions. Its memory is kept from one rollout to the next. */
export class Experience implements Observation {
  context = new Float32Array(0);
  contextAt = 0;
  rows = new Float32Array(0);
  rowsAt = 0;
  count = 0;
  private starts = new Int32Array(1);
  private readonly arena: Arena;

  constructor(arena: Arena) {
    this.arena = arena;
  }

  clear(): void {
    this.count = this.contextAt = this.rowsAt = 0;
  }

  /** Appends the pending decision of a game. */
  observe(episode: Episode): void {
    const { contextSize, rowSize, maxRows } = this.arena;
    this.context = withRoom(this.context, this.contextAt + contextSize);
    this.rows = withRoom(this.rows, this.rowsAt + maxRows * rowSize);
    this.starts = withRoom(this.starts, this.count + 2);
    const rows = episode.observe(this);
    this.starts[this.count + 1] = this.starts[this.count] + rows;
    this.count++;
    this.contextAt += contextSize;
    this.rowsAt += rows * rowSize;
  }

  /** The decisions from `first` on, without a copy of their features. */
  since(first: number): Batch {
    const { contextSize, rowSize } = this.arena;
    const firstRow = this.starts[first];
    return {
      context: this.context.subarray(first * contextSize, this.contextAt),
      rows: this.rows.subarray(firstRow * rowSize, this.rowsAt),
      starts: this.starts.slice(first, this.count + 1).map((start) => start - firstRow),
    };
  }

  /** Copies some decisions into a buffer of their own. `notes` has one entry for each decision observed. */
  pack(decisions: Int32Array, notes: Omit<Samples, keyof Batch>): Samples {
    const { contextSize, rowSize } = this.arena;
    const count = decisions.length;
    const rowCount = decisions.reduce((sum, at) => sum + this.starts[at + 1] - this.starts[at], 0);
    const buffer = new ArrayBuffer(4 * (count * (contextSize + 5) + 1 + rowCount * rowSize));
    let used = 0;
    const carve = <Numbers>(Kind: new (buffer: ArrayBuffer, at: number, length: number) => Numbers, length: number) => {
      used += length;
      return new Kind(buffer, 4 * (used - length), length);
    };
    const samples: Samples = {
      context: carve(Float32Array, count * contextSize),
      rows: carve(Float32Array, rowCount * rowSize),
      starts: carve(Int32Array, count + 1),
      choices: carve(Int32Array, count),
      logProbabilities: carve(Float32Array, count),
      advantages: carve(Float32Array, count),
      returns: carve(Float32Array, count),
    };
    decisions.forEach((from, to) => {
      const start = this.starts[from];
      const end = this.starts[from + 1];
      samples.context.set(this.context.subarray(from * contextSize, (from + 1) * contextSize), to * contextSize);
      samples.rows.set(this.rows.subarray(start * rowSize, end * rowSize), samples.starts[to] * rowSize);
      samples.starts[to + 1] = samples.starts[to] + end - start;
      samples.choices[to] = notes.choices[from];
      samples.logProbabilities[to] = notes.logProbabilities[from];
      samples.advantages[to] = notes.advantages[from];
      samples.returns[to] = notes.returns[from];
    });
    return samples;
  }
}
