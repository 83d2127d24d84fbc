// The messages between a match and an agent that is a program. docs/own-agents.md describes them.
import * as z from 'zod';
import { describeLegal } from '../../env/game/legal.ts';
import type { View } from '../../env/game/view.ts';
import { sliceOf, tensorOf } from '../../env/observations/batch.ts';
import { viewEncoder } from '../../env/observations/observation.ts';
import { allObservations, findObservation } from '../../env/observations/registry.ts';
import type { Rng } from '../../env/random.ts';
import { ACTION_COUNT, type Action } from '../../env/state/actions.ts';
import { ENVIRONMENT_VERSION } from '../../env/version.ts';

export function hello() {
  const spaces = Object.fromEntries(allObservations().map(({ name, space }) => [name, space]));
  return { type: 'hello', protocol: 1, environment: ENVIRONMENT_VERSION, actionCount: ACTION_COUNT, spaces };
}

const greetingSchema = () =>
  z.strictObject({
    name: z.string().optional(),
    wants: z.array(z.enum(['view', 'history', 'mask', ...allObservations().map(({ name }) => name)])).default(['view']),
    arrays: z.enum(['json', 'base64']).default('json'),
    batches: z.boolean().default(false),
  });
export type Greeting = z.output<ReturnType<typeof greetingSchema>>;

export function parseGreeting(reply: unknown): Greeting {
  const { data, error } = greetingSchema().safeParse(reply);
  if (error) throw new Error(`its answer to hello is wrong.\n${z.prettifyError(error).slice(0, 1000)}`);
  return data;
}

const isAction = (action: unknown) => typeof action === 'number' || typeof action === 'string';
const wrongAnswer = (reply: unknown, expected: string) =>
  new Error(`it answered ${JSON.stringify(reply).slice(0, 80)}, not ${expected}`);

export function parseAction(reply: unknown): Action | string {
  const { action } = Object(reply);
  if (isAction(action)) return action;
  throw wrongAnswer(reply, '{"action": a number or its text}');
}

export function parseActions(reply: unknown, count: number): (Action | string)[] {
  const { actions } = Object(reply);
  if (Array.isArray(actions) && actions.length === count && actions.every(isAction)) return actions;
  throw wrongAnswer(reply, `{"actions": a list of ${count}, each a number or its text}`);
}

type Pack = (array: Uint8Array | Float32Array) => unknown;

/** An observation's tensors by name, each flat, or its one tensor alone. */
function observer(name: string, pack: Pack): (view: View) => unknown {
  const observation = findObservation(name);
  const encode = viewEncoder(observation);
  return (view) => {
    const batch = sliceOf(observation.space, encode(view));
    const tensors = Object.keys(observation.space).map((key) => [key, pack(tensorOf(batch, key))]);
    return tensors.length === 1 ? tensors[0][1] : Object.fromEntries(tensors);
  };
}

/** Makes the request for each decision, with what the program asked for. */
export function requestMaker({ wants, arrays }: Greeting): (view: View, rng: Rng) => object {
  const pack: Pack = (array) =>
    arrays === 'json'
      ? Array.from(array)
      : Buffer.from(array.buffer, array.byteOffset, array.byteLength).toString('base64');
  const parts: Record<string, (view: View) => unknown> = {
    view: (view) => view.toJSON(),
    history: (view) => view.history(),
    mask(view) {
      const mask = new Uint8Array(ACTION_COUNT);
      for (const action of view.legalActions()) mask[action] = 1;
      return pack(mask);
    },
  };
  for (const name of wants) if (!Object.hasOwn(parts, name)) parts[name] = observer(name, pack);
  return (view, rng) => ({
    type: 'act',
    side: view.side,
    seed: rng.bits() >>> 0,
    legal: describeLegal(view.state),
    ...Object.fromEntries(wants.map((part) => [part, parts[part](view)])),
  });
}
