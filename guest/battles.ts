// The battle that a message names.
import type { Battle } from '../env/battle/battle.ts';
import { compileBattle } from '../env/battle/compile.ts';
import { environmentOfPosition, migrateScenario } from '../env/migrations/migrate.ts';
import { ENVIRONMENT_VERSION } from '../env/version.ts';
import { builtInNamed, earlierBuiltInNamed } from '../scenarios/built-in.ts';
import { parseScenario } from '../scenarios/file/parse.ts';
import { switchEach } from '../scenarios/switches.ts';
import type { Question } from './protocol/advice.ts';
import type { Open } from './protocol/messages.ts';

const KEPT_BATTLES = 64;

/** Games and questions about one battle share all that is compiled from it. The longest unused comes first. */
const battles = new Map<string, Battle>();

function battleIn(environment: number, { scenario: given, with: on, without }: Open | Question): Battle {
  const findBase = environment < ENVIRONMENT_VERSION ? (name: string) => earlierBuiltInNamed(name) : undefined;
  const scenario = typeof given === 'string' ? (findBase ?? builtInNamed)(given) : parseScenario(given, { findBase });
  const [switched] = switchEach([scenario], { with: on, without });
  return compileBattle(migrateScenario(switched, environment));
}

function sharedBattle(environment: number, message: Open | Question): Battle {
  let key: string;
  try {
    key = JSON.stringify([environment, message.scenario, message.with, message.without]);
  } catch {
    // It is circular or too deep, and the reader says so.
    return battleIn(environment, message);
  }
  const battle = battles.get(key) ?? battleIn(environment, message);
  battles.delete(key);
  battles.set(key, battle);
  for (const old of battles.keys()) if (battles.size > KEPT_BATTLES) battles.delete(old);
  return battle;
}

/** Reads a message's position in its battle, under the rules of the environment that the position is from. */
export function inBattleOf<Result>(message: Open | Question, read: (battle: Battle) => Result): Result {
  const environment = environmentOfPosition(message.position);
  try {
    return read(sharedBattle(environment, message));
  } catch (error) {
    // A front end that keeps only the fields it knows makes a position of today look like an earlier one.
    if (message.position.environment !== undefined || environment === ENVIRONMENT_VERSION) throw error;
    return read(sharedBattle(ENVIRONMENT_VERSION, message));
  }
}
