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
  scenario: z.object({ name: z.string('it must have a name') }, 'it must be a whole scenario'),
  seed: z.int('it must be a whole number'),
  dice: z.array(z.union([z.string(), z.int()], 'each must be a face or a number'), 'they must be a list'),
  askAlways: z.boolean('it must be true or false'),
  actions: z.array(z.int('each must be a whole number'), 'they must be a list'),
  result: z.enum(['south', 'north', 'draw'], 'it must be south, north, draw or null').nullable(),
});

const WHENCE = 'Records come from "Save record" in the page, and from `acies eval --record`.';

/** Tells a file of another kind from a record that is damaged. */
function checkRecord(record: unknown): void {
  const fields: Record<string, unknown> = Object(record);
  if (!('actions' in fields || ('scenario' in fields && 'seed' in fields))) {
    const kind = 'south' in fields && 'north' in fields ? 'a scenario, and not' : 'not';
    throw new InputError(`That is ${kind} a game record. ${WHENCE}`);
  }
  const [issue] = recordSchema.safeParse(record).error?.issues ?? [];
  if (!issue) return;
  const field = String(issue.path[0]);
  throw new InputError(
    fields[field] === undefined
      ? `The record has no "${field}".`
      : `The record's "${field}" cannot be used: ${issue.message}.`,
  );
}

/** Plays a record again: all of it, or its first `steps` actions. */
export function replay(record: GameRecord, options: { steps?: number } & Pick<GameOptions, 'onEvent'> = {}): Game {
  checkRecord(record);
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
    throw new Error(text.includes('\0') ? `${NOT_UNICODE} Save it as UTF-8.` : `It is not JSON: ${cause}. ${WHENCE}`);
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
