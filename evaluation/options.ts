import * as z from 'zod';
import { type AgentSpec, resolveAgent } from '../agents/names.node.ts';
import { compileBattle } from '../env/battle/compile.ts';
import { InputError } from '../env/errors.ts';
import type { Agent } from '../env/game/view.ts';
import { DEFAULT_MAX_TURNS } from '../env/gym/options.ts';
import type { Scenario } from '../env/scenario.ts';
import { loadScenario } from '../scenarios/load.ts';
import { loadPlugins } from '../scenarios/plugins.ts';
import { loadScenarioSet, type ScenarioSet } from '../scenarios/set.ts';
import { type Switches, switchEach } from '../scenarios/switches.ts';
import type { Pool } from '../workers/pool.ts';
import type { RedisOptions } from '../workers/redis/options.ts';
import { DEFAULT_GAMES, DEFAULT_TIME_LIMIT, MAX_GAMES, MAX_TIME_LIMIT, MAX_TURNS } from './limits.ts';
import type { Plan, Player } from './plan.ts';

/** A name as the command line takes it, a resolved one, or an agent itself, which then plays on the calling thread. */
export type Contender = string | AgentSpec | Agent;
/** A `ScenarioSet` is taken as it is, with its own switches and plug-ins. */
export type Battlefield = string | Scenario | (string | Scenario)[] | ScenarioSet;

export interface RunOptions extends RedisOptions {
  /** Threads; by default one a core. */
  workers?: number;
  /** A pool to use, and leave open, in place of a new one. */
  pool?: Pool;
  /** A folder for the record of every game. */
  record?: string;
  /** Is told if a game cannot be saved, and the match then goes on unrecorded. Without it, the match ends with that error. */
  onRecordFailure?: (failure: Error) => void;
  onProgress?: (played: number, total: number) => void;
}

export interface PlayOptions extends RunOptions, Switches {
  scenario?: Battlefield;
  plugins?: string[];
  games?: number;
  seed?: number;
  maxTurns?: number;
  /** Seconds that a user's agent may take over one decision. */
  timeLimit?: number;
}

export interface AdjustOptions {
  /** Also gives each score with the luck of dice and draws taken out. */
  adjust?: boolean;
}

const numbersSchema = z.object({
  games: z.int().min(1).max(MAX_GAMES).default(DEFAULT_GAMES),
  seed: z.int().default(1),
  maxTurns: z.int().min(1).max(MAX_TURNS).default(DEFAULT_MAX_TURNS),
  timeLimit: z.number().positive().max(MAX_TIME_LIMIT).default(DEFAULT_TIME_LIMIT),
});

/** Refuses the options of where to work that another one would leave without effect. */
export function checkWorkplace({ workers, pool, redis, redisWait }: Omit<RunOptions, 'onProgress'>): void {
  if (pool && (workers ?? redis) !== undefined)
    throw new InputError(
      `${redis === undefined ? 'workers' : 'redis'} has no effect beside a pool, which does the work.`,
    );
  if (redis !== undefined && workers !== undefined)
    throw new InputError('--workers has no effect with --redis. Give it to each "acies worker" instead.');
  if (redis === undefined && redisWait !== undefined)
    throw new InputError('--redis-wait has no effect on local threads. Give it with --redis, or leave it out.');
}

export async function playerOf(contender: Contender): Promise<Player> {
  if (typeof contender === 'string') return resolveAgent(contender);
  if ('act' in Object(contender)) return { kind: 'object', name: contender.name ?? 'agent', agent: contender as Agent };
  if ('kind' in Object(contender)) return contender as AgentSpec;
  throw new InputError('An agent is a name, such as "aggressor", or an object with a function act(view, rng).');
}

async function setOf({ scenario = 'akragas', plugins, ...options }: PlayOptions): Promise<ScenarioSet> {
  const switches = { with: options.with, without: options.without };
  if (typeof scenario === 'object' && 'scenarios' in scenario) {
    if (Object.values(switches).flat().some(Boolean))
      throw new InputError('A set of battles is played as it was loaded, so with and without have no effect on it.');
    return scenario;
  }
  const given = [scenario].flat();
  if (given.every((each) => typeof each === 'string')) return loadScenarioSet(given, { ...switches, plugins });
  const files = await loadPlugins(plugins ?? []);
  const scenarios = await Promise.all(given.map((each) => (typeof each === 'string' ? loadScenario(each) : each)));
  for (const each of scenarios) compileBattle(each);
  return { scenarios: switchEach(scenarios, switches), plugins: files };
}

/** Checks the options and loads the battles: all of a plan but its players. */
export async function termsOf(options: PlayOptions, paired: boolean): Promise<Omit<Plan, 'players'>> {
  const { data, error } = numbersSchema.safeParse(options);
  if (error) throw new InputError(`The options of the match are wrong.\n${z.prettifyError(error)}`);
  if (paired && data.games % 2 === 1)
    throw new InputError(`Games come in pairs with sides swapped, so their number must be even, not ${data.games}.`);
  return { ...data, paired, set: await setOf(options), keepRecords: options.record !== undefined };
}
