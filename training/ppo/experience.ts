import type { Batch } from '../../models/batch.ts';
import type { Parcel } from '../parcel.ts';
import type { Arena, Episode, Observation } from './arena.ts';
import type { Notes, Samples } from './loss.ts';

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

  /** Copies some decisions into a buffer of their own. `notes` are of all the decisions observed. */
  pack(decisions: Int32Array, notes: Notes): Parcel<Samples> {
    const { contextSize, rowSize } = this.arena;
    const count = decisions.length;
    const rowCount = decisions.reduce((sum, at) => sum + this.starts[at + 1] - this.starts[at], 0);
    const noteSize = Object.values(notes).reduce((sum, note) => sum + note.length / this.count, 0);
    const buffer = new ArrayBuffer(4 * (count * (contextSize + noteSize + 1) + 1 + rowCount * rowSize));
    let used = 0;
    const carve = <Numbers extends Float32Array | Int32Array>(like: Numbers, length: number) => {
      used += length;
      const Kind = like.constructor as new (buffer: ArrayBuffer, at: number, length: number) => Numbers;
      return new Kind(buffer, 4 * (used - length), length);
    };
    const context = carve(this.context, count * contextSize);
    const rows = carve(this.rows, rowCount * rowSize);
    const starts = carve(this.starts, count + 1);
    decisions.forEach((from, to) => {
      const start = this.starts[from];
      const end = this.starts[from + 1];
      context.set(this.context.subarray(from * contextSize, (from + 1) * contextSize), to * contextSize);
      rows.set(this.rows.subarray(start * rowSize, end * rowSize), starts[to] * rowSize);
      starts[to + 1] = starts[to] + end - start;
    });
    const picked = Object.entries(notes).map(([name, note]) => {
      const size = note.length / this.count;
      const part = carve(note, count * size);
      for (let to = 0; to < count; to++)
        for (let at = 0; at < size; at++) part[to * size + at] = note[decisions[to] * size + at];
      return [name, part];
    });
    return { content: { context, rows, starts, ...(Object.fromEntries(picked) as Notes) }, buffer };
  }
}
