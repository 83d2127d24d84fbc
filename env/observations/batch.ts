// Observations side by side, with no padding.
import { raggedAxes, type Space, widthOf } from './space.ts';

/** Along a ragged axis, slot `n` owns `counts[n]` lines from line `starts[n]` on. */
export interface Lines {
  starts: Int32Array;
  counts: Int32Array;
  /** Lines in use. */
  rowCount: number;
}

/** Its own `Lines` are those of the legal actions. A ragged tensor is replaced when it runs out of room. */
export type Batch<Tensors = { context: Float32Array; rows: Float32Array }> = Tensors &
  Lines & {
    /** The action that each row stands for. */
    actions: Int16Array;
    /** The observation's own axes. */
    axes: Record<string, Lines>;
  };

/** Where to write one observation: each tensor `NAME` from `NAMEAt` on. The arrays are dirty, and have room for the most lines. */
export type Target<Name extends string = 'context' | 'rows'> = Record<Name, Float32Array> &
  Record<`${Name}At`, number> & {
    /** Takes the number of lines written along each of the observation's own axes. */
    lines: Record<string, number>;
  };

type Numbers = Float32Array | Uint8Array;
type AnyBatch = Batch<object>;

export const tensorOf = (batch: object, name: string) => (batch as Record<string, Numbers>)[name];
export const linesOf = (batch: AnyBatch, axis: string): Lines => (axis === 'action' ? batch : batch.axes[axis]);

function noLines(slots: number): Lines {
  return { starts: new Int32Array(slots), counts: new Int32Array(slots), rowCount: 0 };
}

const NO_ACTIONS = new Int16Array(0);

/** A rollout makes one at every step, so it avoids object spread, which is slow. */
function frameOf(space: Space, lines: (axis: string) => Lines): AnyBatch {
  const axes: Record<string, Lines> = {};
  for (const { per } of Object.values(space)) if (per !== 'decision' && per !== 'action') axes[per] ??= lines(per);
  const { starts, counts, rowCount } = lines('action');
  return { starts, counts, rowCount, actions: NO_ACTIONS, axes };
}

function enlarged<Kind extends Numbers | Int16Array>(array: Kind, length: number): Kind {
  const larger = new (array.constructor as new (length: number) => Kind)(length);
  larger.set(array);
  return larger;
}

/** Fills the slots of one batch, in rising order, and keeps its memory from round to round. */
export class BatchWriter<Made extends AnyBatch = Batch> {
  readonly batch: Made;
  private readonly target: Target<never> & Record<string, unknown> = { lines: {} };
  private readonly tensors: { name: string; at: string; width: number; lines: Lines | undefined }[];
  private readonly axes: { name: string; lines: Lines; most: number; room: number }[];

  constructor(space: Space, slots: number) {
    const batch = frameOf(space, () => noLines(slots));
    this.batch = batch as Made;
    this.axes = raggedAxes(space).map(([name, most]) => ({ name, lines: linesOf(batch, name), most, room: 0 }));
    this.tensors = Object.entries(space).map(([name, tensor]) => {
      const [width, isFixed] = [widthOf(tensor), tensor.per === 'decision'];
      this.put(name, new (tensor.dtype === 'uint8' ? Uint8Array : Float32Array)(isFixed ? slots * width : 0));
      return { name, at: `${name}At`, width, lines: isFixed ? undefined : linesOf(batch, tensor.per) };
    });
  }

  clear(): void {
    for (const { lines } of this.axes) {
      lines.rowCount = 0;
      lines.counts.fill(0);
    }
  }

  /** Where the slot's observation goes. Call `close` when it is written. */
  open(slot: number): Target {
    const { target } = this;
    for (const axis of this.axes) if (axis.lines.rowCount + axis.most > axis.room) this.grow(axis);
    for (const { at, width, lines } of this.tensors) {
      const start = width * (lines ? lines.rowCount : slot);
      // A store under a name that varies is slow, so the usual names have their own.
      if (at === 'rowsAt') target.rowsAt = start;
      else if (at === 'contextAt') target.contextAt = start;
      else target[at] = start;
    }
    return target as unknown as Target;
  }

  close(slot: number, rows: number): void {
    for (const { name, lines } of this.axes) {
      lines.starts[slot] = lines.rowCount;
      lines.counts[slot] = lines === this.batch ? rows : this.target.lines[name];
      lines.rowCount += lines.counts[slot];
    }
  }

  private put(name: string, numbers: Numbers): void {
    Object.assign(this.batch, { [name]: numbers });
    this.target[name] = numbers;
  }

  private grow(axis: BatchWriter['axes'][number]): void {
    const { batch } = this;
    axis.room = Math.ceil(1.5 * axis.lines.rowCount) + axis.most;
    if (axis.lines === batch) batch.actions = enlarged(batch.actions, axis.room);
    for (const { name, width, lines } of this.tensors)
      if (lines === axis.lines) this.put(name, enlarged(tensorOf(batch, name), axis.room * width));
  }
}

/** The slots from `from` up to `to`, which must all have been written, with no copy of their tensors and no spare room. */
export function sliceOf<Made extends AnyBatch>(space: Space, batch: Made, from = 0, to = batch.counts.length): Made {
  const rangeOf = ({ starts, counts }: Lines) => (to > from ? [starts[from], starts[to - 1] + counts[to - 1]] : [0, 0]);
  const part = frameOf(space, (axis) => {
    const lines = linesOf(batch, axis);
    const [first, end] = rangeOf(lines);
    const starts = lines.starts.slice(from, to);
    for (let slot = 0; slot < starts.length; slot++) starts[slot] -= first;
    return { starts, counts: lines.counts.subarray(from, to), rowCount: end - first };
  });
  part.actions = batch.actions.subarray(...rangeOf(batch));
  for (const [name, tensor] of Object.entries(space)) {
    const [first, end] = tensor.per === 'decision' ? [from, to] : rangeOf(linesOf(batch, tensor.per));
    Reflect.set(part, name, tensorOf(batch, name).subarray(first * widthOf(tensor), end * widthOf(tensor)));
  }
  return part as Made;
}

/** Copies these slots' float tensors into one array, which `allocate` gives. It leaves out `actions`. */
export function pickSlots(
  space: Space,
  batch: Batch,
  slots: Int32Array,
  allocate: (count: number) => Float32Array,
): { picked: Batch; floats: Float32Array } {
  const picked = frameOf(space, (axis) => {
    const lines = noLines(slots.length);
    const { counts } = linesOf(batch, axis);
    slots.forEach((slot, place) => {
      lines.starts[place] = lines.rowCount;
      lines.counts[place] = counts[slot];
      lines.rowCount += counts[slot];
    });
    return lines;
  });
  const tensors = Object.entries(space).map(([name, tensor]) => {
    const isFixed = tensor.per === 'decision';
    const size = widthOf(tensor) * (isFixed ? slots.length : linesOf(picked, tensor.per).rowCount);
    return { name, size, width: widthOf(tensor), lines: isFixed ? undefined : linesOf(batch, tensor.per) };
  });
  const floats = allocate(tensors.reduce((sum, { size }) => sum + size, 0));
  let used = 0;
  for (const { name, size, width, lines } of tensors) {
    Object.assign(picked, { [name]: floats.subarray(used, used + size) });
    const source = tensorOf(batch, name);
    for (const slot of slots) {
      const start = width * (lines ? lines.starts[slot] : slot);
      const length = width * (lines ? lines.counts[slot] : 1);
      floats.set(source.subarray(start, start + length), used);
      used += length;
    }
  }
  return { picked: picked as Batch, floats };
}

/** The slot that each line belongs to. */
export function ownersOf({ starts, counts, rowCount }: Lines): Int32Array {
  const owners = new Int32Array(rowCount);
  for (let slot = 0; slot < counts.length; slot++)
    for (let line = starts[slot], end = line + counts[slot]; line < end; line++) owners[line] = slot;
  return owners;
}
