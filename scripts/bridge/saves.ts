// What `save()` gives in Python: JSON that holds its own battles, so that it can be restored in any process.
import * as z from 'zod';
import { InputError } from '../../env/errors.ts';
import { loadState, saveState } from '../../env/game/saved.ts';
import { isKnownEnvironment, migrateScenario } from '../../env/migrations/migrate.ts';
import type { Scenario } from '../../env/scenario.ts';
import type { State } from '../../env/state/state.ts';
import { ENVIRONMENT_VERSION } from '../../env/version.ts';
import { bytesOf } from './frames.ts';

export const SAVE_HEADING = { format: 1, environment: ENVIRONMENT_VERSION };
export const headingShape = {
  format: z.literal(SAVE_HEADING.format),
  environment: z.custom<number>(isKnownEnvironment),
};

export function parseSave<Save>(schema: z.ZodType<Save>, text: string, source: string): Save {
  try {
    return schema.parse(JSON.parse(text));
  } catch {
    throw new InputError(`These bytes do not come from ${source}, or are damaged, or are of a later version of acies.`);
  }
}

const MOST_KNOWN = 1024;
const known = new Map<string, Scenario>();

/** The same object for the same battle, which is then compiled only once. */
export function scenarioIn(stored: unknown, environment: number): Scenario {
  const key = JSON.stringify([environment, stored]);
  if (known.size === MOST_KNOWN) known.clear();
  const scenario = known.get(key) ?? migrateScenario(stored as Scenario, environment);
  known.set(key, scenario);
  return scenario;
}

export const stateToText = (state: State) => bytesOf(saveState(state)).toString('base64');
export const stateFromText = (scenario: Scenario, text: string) => loadState(scenario, Buffer.from(text, 'base64'));
