import * as z from 'zod';
import { InputError, messageOf } from '../errors.ts';
import { isKnownEnvironment, migrateScenario } from '../migrations/migrate.ts';
import { NOT_UNICODE } from '../text.ts';
import { ENVIRONMENT_VERSION } from '../version.ts';
import { createGame, type Game, type GameOptions } from './game.ts';
import { type GameRecord, RECORD_FORMAT } from './record-format.ts';

const recordSchema = z.object({
  format: z.literal(RECORD_FORMAT, `this version reads records of format ${RECORD_FORMAT}`),
  environment: z.custom(isKnownEnvironment, `this version plays environments 1 to ${ENVIRONMENT_VERSION}`),
  scenario: z.object({ name: z.string() }),
  seed: z.int(),
  dice: z.array(z.union([z.string(), z.int()])),
  askAlways: z.boolean(),
  actions: z.array(z.int()),
  result: z.enum(['south', 'north', 'draw']).nullable(),
});

const LISTED_PROBLEMS = 10;

/** Plays a record again: all of it, or its first `steps` actions. */
export function replay(record: GameRecord, options: { steps?: number } & Pick<GameOptions, 'onEvent'> = {}): Game {
  const checked = recordSchema.safeParse(record);
  if (!checked.success) {
    const issues = checked.error.issues.slice(0, LISTED_PROBLEMS);
    throw new InputError(`That is not a game record.\n${z.prettifyError({ issues })}`);
  }
  const { scenario, environment, seed, dice, askAlways, actions, result } = record;
  const { steps = actions.length, onEvent } = options;
  if (!Number.isInteger(steps) || steps < 0)
    throw new InputError(`\`steps\` must be 0 or more, and whole, not ${steps}.`);
  const game = createGame(migrateScenario(scenario, environment), { seed, dice, askAlways, onEvent });
  actions.slice(0, steps).forEach((action, place) => {
    try {
      game.step(action);
    } catch (error) {
      throw new InputError(`The record goes wrong at action ${place + 1}. ${messageOf(error)}`);
    }
  });
  if (steps >= actions.length && (game.result ?? null) !== result)
    throw new InputError(`The record says that the result was ${result}, but it plays to ${game.result ?? 'no end'}.`);
  return game;
}

export const MAX_RECORD_BYTES = 2 ** 21;

/** The JSON of a record's file, not yet checked. */
export function recordIn(text: string): GameRecord {
  try {
    return JSON.parse(text.trim());
  } catch (error) {
    const cause = messageOf(error).replace(/\s+/g, ' ');
    throw new Error(text.includes('\0') ? `${NOT_UNICODE} Save it as UTF-8.` : `It is not JSON: ${cause}.`);
  }
}

/** Reads the text of a record's file, and plays it through to check it. `file` is what a refusal calls it. */
export function parseRecord(text: string, file: string): GameRecord {
  try {
    const record = recordIn(text);
    replay(record);
    return record;
  } catch (error) {
    throw new InputError(`${file} cannot be replayed. ${messageOf(error)}`);
  }
}
