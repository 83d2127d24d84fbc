// One kind of observation serves environments, records, programs, the guest and every learner.
import type { View } from '../game/view.ts';
import { MAX_OPTIONS } from '../state/layout.ts';
import { type Batch, BatchWriter, type Target } from './batch.ts';
import type { ArraySpace, Space } from './space.ts';

/** Turns views into numbers, in buffers that hold a slot for each game and are used again and again. */
export interface Encoder<Made> {
  name: string;
  /** What one observation is made of. */
  space: Record<string, ArraySpace>;
  allocate(slots: number): Made;
  /** Called before each round of `encode`, in which any of the slots are written, in rising order. */
  begin(batch: Made): void;
  encode(view: View, batch: Made, slot: number): void;
}

/** Writes one view. It may reuse its work on a board that has not changed, so each game should have its own. */
export type Writer<Into = Target> = (view: View, into: Into) => void;

/** A column's name, or the names of a block of columns that comes once for each of some things. */
export type Column = string | { forEachOf: readonly string[]; columns: readonly string[] };

export interface Observation<Made = Batch> extends Encoder<Made> {
  space: Space;
  /** By tensor, the name of each column. */
  columns: Record<string, readonly Column[]>;
  writer(): Writer;
  /** What networks read in its place, if its own tensors are not floats. */
  scaled?: Observation;
}

export interface TensorDefinition {
  /** `decision`, `action`, or the name of an axis of the observation's own. */
  per: string;
  columns: readonly Column[];
  /** For an axis of its own: the most lines that one decision can have. */
  most?: number;
  /** Its numbers are places along this axis, within the decision. -1 is none. */
  indexes?: string;
  low?: number;
  high?: number;
  dtype?: ArraySpace['dtype'];
}

const LARGEST_FLOAT = 3.4028234663852886e38;
/** A batch with more slots than this is a data set, whose slots share writers. */
const MOST_WRITERS = 4096;
const FILLER = Symbol('filler');

function spaceOf(tensors: Record<string, TensorDefinition>): Space {
  const mostAlong = (axis: string) =>
    axis === 'action'
      ? MAX_OPTIONS
      : Math.max(1, ...Object.values(tensors).map(({ per, most = 1 }) => (per === axis ? most : 1)));
  const entries = Object.entries(tensors).map(([name, { per, columns, indexes, dtype = 'float32', ...given }]) => {
    const { low = indexes ? -1 : -LARGEST_FLOAT, high = indexes ? mostAlong(indexes) - 1 : LARGEST_FLOAT } = given;
    const width = columns.reduce(
      (sum, each) => sum + (typeof each === 'string' ? 1 : each.forEachOf.length * each.columns.length),
      0,
    );
    const shape = per === 'decision' ? [width] : [-1, width];
    return [name, { shape, dtype, low, high, per, most: mostAlong(per), ...(indexes && { indexes }) }];
  });
  return Object.fromEntries(entries);
}

export function makeObservation<Made extends Batch<object> = Batch, Into = Target>(
  name: string,
  tensors: Record<string, TensorDefinition>,
  makeWriter: () => Writer<Into>,
): Observation<Made> {
  const space = spaceOf(tensors);
  const hasRows = Object.values(space).some(({ per }) => per === 'action');
  const writer = makeWriter as () => Writer;
  const fillerOf = (batch: object) => (batch as { [FILLER]: { slots: BatchWriter; writers: Writer[] } })[FILLER];
  return {
    name,
    space,
    columns: Object.fromEntries(Object.entries(tensors).map(([key, { columns }]) => [key, columns])),
    writer,
    allocate(count) {
      const slots = new BatchWriter<Made>(space, count);
      const writers = Array.from({ length: count > MOST_WRITERS ? 1 : count }, writer);
      return Object.defineProperty(slots.batch, FILLER, { value: { slots, writers } });
    },
    begin: (batch) => fillerOf(batch).slots.clear(),
    encode(view, batch, slot) {
      const { slots, writers } = fillerOf(batch);
      writers[slot < writers.length ? slot : 0](view, slots.open(slot));
      const { actions, rowCount } = batch;
      const count = view.actionCount;
      if (hasRows) for (let row = 0; row < count; row++) actions[rowCount + row] = view.action(row);
      slots.close(slot, count);
    },
  };
}

/** Encodes one view at a time, into a batch that the next call overwrites. */
export function viewEncoder<Made>(encoder: Encoder<Made>): (view: View) => Made {
  const batch = encoder.allocate(1);
  return (view) => {
    encoder.begin(batch);
    encoder.encode(view, batch, 0);
    return batch;
  };
}
