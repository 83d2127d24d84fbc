import { InputError } from '../errors.ts';
import type { Batch } from './batch.ts';
import { candidates } from './candidates.ts';
import type { Encoder, Observation } from './observation.ts';
import { defineObservation, type ObservationDefinition } from './own.ts';
import { pieces } from './pieces.ts';
import { planes } from './planes.ts';
import { tactics } from './tactics.ts';

type AnyObservation = Observation<Batch<object>>;

const BUILT_IN: AnyObservation[] = [planes, candidates, tactics, pieces];
const registry = new Map(BUILT_IN.map((observation) => [observation.name, observation]));
const registered = new WeakMap<ObservationDefinition, Observation>();
/** A program is asked for these under their names, as it is for an observation. */
const TAKEN = ['view', 'history', 'mask', 'type', 'side', 'seed', 'legal'];

/** The built-in observations, then those of plug-ins. */
export function allObservations(): AnyObservation[] {
  return [...registry.values()];
}

/** The observation of this name. An unknown name throws an `InputError` that lists the known ones. */
export function findObservation(name: string): AnyObservation {
  const found = registry.get(name);
  if (found) return found;
  throw new InputError(
    `There is no observation "${name}". They are: ${[...registry.keys()].join(', ')}. One of your own needs its plug-in.`,
  );
}

export function encoderOf<Made>(encoding: Encoder<Made> | string): Encoder<Made> {
  return typeof encoding === 'string' ? (findObservation(encoding) as Encoder<unknown> as Encoder<Made>) : encoding;
}

/** Makes a user's own observation known by its name to every interface in this thread. */
export function registerObservation(definition: ObservationDefinition): Observation {
  const known = registered.get(definition);
  if (known) return known;
  const observation = defineObservation(definition);
  if (registry.has(observation.name) || TAKEN.includes(observation.name))
    throw new InputError(`An observation cannot be named "${observation.name}": that name is taken.`);
  registry.set(observation.name, observation);
  registered.set(definition, observation);
  return observation;
}
