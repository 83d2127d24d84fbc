import type { View } from '../game/view.ts';

/** Turns views into numbers, in buffers that hold a slot for each game and are used again and again. */
export interface Encoder<Batch> {
  name: string;
  /** What one observation is made of. */
  space: Record<string, ArraySpace>;
  allocate(slots: number): Batch;
  /** Called before each round of `encode`, in which any of the slots are written, in rising order. */
  begin(batch: Batch): void;
  encode(view: View, batch: Batch, slot: number): void;
}

export interface ArraySpace {
  /** -1 for a size that varies. */
  shape: number[];
  dtype: 'uint8' | 'float32';
  low: number;
  high: number;
}
