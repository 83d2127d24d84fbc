// The messages between a match and an agent that is a program. docs/own-agents.md describes them.
import * as z from 'zod';
import { CANDIDATE_LAYOUT, candidates } from '../../env/encodings/candidates.ts';
import type { Encoder } from '../../env/encodings/encoder.ts';
import { planes } from '../../env/encodings/planes.ts';
import { describeLegal } from '../../env/game/legal.ts';
import type { View } from '../../env/game/view.ts';
import type { Rng } from '../../env/random.ts';
import { ACTION_COUNT, type Action } from '../../env/state/actions.ts';
import { ENVIRONMENT_VERSION } from '../../env/version.ts';

export const HELLO = {
  type: 'hello',
  protocol: 1,
  environment: ENVIRONMENT_VERSION,
  actionCount: ACTION_COUNT,
  spaces: { planes: planes.space, candidates: candidates.space },
};

const greetingSchema = z.strictObject({
  name: z.string().optional(),
  wants: z.array(z.enum(['view', 'history', 'mask', 'planes', 'candidates'])).default(['view']),
  arrays: z.enum(['json', 'base64']).default('json'),
});
export type Greeting = z.output<typeof greetingSchema>;

export function parseGreeting(reply: unknown): Greeting {
  const { data, error } = greetingSchema.safeParse(reply);
  if (error) throw new Error(`its answer to hello is wrong.\n${z.prettifyError(error).slice(0, 1000)}`);
  return data;
}

export function parseAction(reply: unknown): Action | string {
  const { action } = Object(reply);
  if (typeof action === 'number' || typeof action === 'string') return action;
  throw new Error(`it answered ${JSON.stringify(reply).slice(0, 80)}, not {"action": a number or its text}`);
}

function singleEncoder<Batch>(encoder: Encoder<Batch>): (view: View) => Batch {
  const batch = encoder.allocate(1);
  return (view) => {
    encoder.begin(batch);
    encoder.encode(view, batch, 0);
    return batch;
  };
}

/** Makes the request for each decision, with what the program asked for. */
export function requestMaker({ wants, arrays }: Greeting): (view: View, rng: Rng) => object {
  const planesOf = singleEncoder(planes);
  const candidatesOf = singleEncoder(candidates);
  const pack = (array: Uint8Array | Float32Array) =>
    arrays === 'json'
      ? Array.from(array)
      : Buffer.from(array.buffer, array.byteOffset, array.byteLength).toString('base64');
  const parts: Record<Greeting['wants'][number], (view: View) => unknown> = {
    view: (view) => view.toJSON(),
    history: (view) => view.history(),
    mask(view) {
      const mask = new Uint8Array(ACTION_COUNT);
      for (const action of view.legalActions()) mask[action] = 1;
      return pack(mask);
    },
    planes: (view) => pack(planesOf(view).data),
    candidates(view) {
      const { context, rows, rowCount } = candidatesOf(view);
      return { context: pack(context), rows: pack(rows.subarray(0, rowCount * CANDIDATE_LAYOUT.rowSize)) };
    },
  };
  return (view, rng) => ({
    type: 'act',
    side: view.side,
    seed: rng.bits() >>> 0,
    legal: describeLegal(view.state),
    ...Object.fromEntries(wants.map((part) => [part, parts[part](view)])),
  });
}
