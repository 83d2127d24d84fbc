import { CANDIDATE_LAYOUT, type CandidateBatch, candidates } from '../../env/encodings/candidates.ts';
import type { Encoder } from '../../env/encodings/encoder.ts';
import { type PlanesBatch, planes } from '../../env/encodings/planes.ts';
import { PLANES_LAYOUT } from '../../env/encodings/planes-layout.ts';

/** An encoding as it crosses the wire. python/acies/_observations.py reads it. */
export interface WireEncoding<Batch> {
  encoder: Encoder<Batch>;
  /** The arrays to send: of every slot, or of `slots` if the batch holds only those. */
  parts(batch: Batch, slots?: number[]): ArrayBufferView[];
}

function pick(array: Uint8Array | Int32Array | Float32Array, width: number, slots?: number[]): ArrayBufferView[] {
  return slots?.map((slot) => array.subarray(slot * width, (slot + 1) * width)) ?? [array];
}

const wirePlanes: WireEncoding<PlanesBatch> = {
  encoder: planes,
  parts: ({ data }, slots) => pick(data, PLANES_LAYOUT.size, slots),
};

/** Rows travel ragged, and the client pads them. */
const wireCandidates: WireEncoding<CandidateBatch> = {
  encoder: candidates,
  parts: ({ context, counts, actions, rows, rowCount }, slots) => [
    ...pick(context, CANDIDATE_LAYOUT.contextSize, slots),
    ...pick(counts, 1, slots),
    actions.subarray(0, rowCount),
    rows.subarray(0, rowCount * CANDIDATE_LAYOUT.rowSize),
  ],
};

export const ENCODINGS: Record<'planes' | 'candidates', WireEncoding<unknown>> = {
  planes: wirePlanes,
  candidates: wireCandidates,
};
