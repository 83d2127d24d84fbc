// Observations as python/acies/_observations.py reads them.
import { type Batch, linesOf, tensorOf } from '../../env/observations/batch.ts';
import { candidates } from '../../env/observations/candidates.ts';
import type { Observation } from '../../env/observations/observation.ts';
import { PLANES_LAYOUT } from '../../env/observations/planes-layout.ts';
import { findObservation } from '../../env/observations/registry.ts';
import { raggedAxes, type Space, widthOf } from '../../env/observations/space.ts';
import { ACTION_COUNT } from '../../env/state/actions.ts';
import { ENVIRONMENT_VERSION } from '../../env/version.ts';
import { inputsOf } from '../../models/inputs.ts';
import { loadFeatures } from '../../models/own-code.node.ts';
import type { Frame } from './frames.ts';

export type AnyBatch = Batch<object>;
export type AnyObservation = Observation<AnyBatch>;

export async function observationOf(request: { encoding: string; features: string | null }): Promise<AnyObservation> {
  const { encoding, features } = request;
  return features === null ? findObservation(encoding) : inputsOf(encoding, await loadFeatures(features));
}

/** A batch with no padding: of every slot, or of `slots` if it holds only those. */
export function partsOf(space: Space, batch: AnyBatch, slots?: number[]): Frame['parts'] {
  const bySlot = (array: Uint8Array | Int32Array | Float32Array, width: number) =>
    slots?.map((slot) => array.subarray(slot * width, (slot + 1) * width)) ?? [array];
  return [
    ...raggedAxes(space).flatMap(([axis]) => bySlot(linesOf(batch, axis).counts, 1)),
    batch.actions.subarray(0, batch.rowCount),
    ...Object.entries(space).flatMap(([name, tensor]) => {
      const [numbers, width] = [tensorOf(batch, name), widthOf(tensor)];
      return tensor.per === 'decision'
        ? bySlot(numbers, width)
        : [numbers.subarray(0, width * linesOf(batch, tensor.per).rowCount)];
    }),
  ];
}

/** All that the client knows of the game. */
export function layoutOf(observation: AnyObservation) {
  const { space, columns } = observation;
  const withRows = space.rows && space.context ? observation : candidates;
  return {
    version: ENVIRONMENT_VERSION,
    action_count: ACTION_COUNT,
    space,
    columns,
    board: [PLANES_LAYOUT.rows, PLANES_LAYOUT.columns],
    channels: PLANES_LAYOUT.channels,
    scalars: PLANES_LAYOUT.scalars,
    context: withRows.columns.context,
    row: withRows.columns.rows,
    max_rows: withRows.space.rows.most,
    feature_limit: withRows.space.rows.high,
  };
}
