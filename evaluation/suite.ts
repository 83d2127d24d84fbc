// The benchmark. Results are cited by its version, so any change to the protocol is a new version.
import { loadModelNotes } from '../models/load.node.ts';
import { expandSets } from '../scenarios/built-in.ts';
import { createPool } from '../workers/pool.ts';
import { type MatchResult, playMatch } from './match.ts';
import { type Contender, checkWorkplace, type PlayOptions, playerOf } from './options.ts';
import type { Player } from './plan.ts';

export const SUITE = {
  version: 'v1',
  sets: { seen: 'seen-v1', unseen: 'unseen-v1' },
  /** By opponent, the games on each battle. */
  games: { tactician: 60, aggressor: 20 },
  seed: 730_001,
  maxTurns: 200,
} as const;

export const SUITE_PARTS = ['seen', 'unseen'] as const;

/** Where to play. What is played is fixed. */
export type SuiteOptions = Pick<
  PlayOptions,
  'workers' | 'pool' | 'redis' | 'redisWait' | 'onNotice' | 'onProgress' | 'timeLimit'
>;

/** The match against `tactician`, with the one against `aggressor` inside it. */
export interface SuitePart extends MatchResult {
  aggressor: MatchResult;
}

export interface SuiteResult {
  suite: typeof SUITE.version;
  agent: string;
  seen: SuitePart;
  unseen: SuitePart;
  /** The battles of `unseen-v1` on which the agent's model file says that it was trained. */
  trainedOn: string[];
}

async function unseenInTraining(player: Player): Promise<string[]> {
  if (player.kind !== 'network' || !player.file) return [];
  // A shipped model has no file when acies is bundled.
  const notes = await loadModelNotes(player.file).catch(() => undefined);
  const battles = notes?.scenarios?.split(', ') ?? [];
  return expandSets([SUITE.sets.unseen]).filter((id) => battles.includes(id));
}

/** Plays the fixed benchmark. */
export async function playSuite(agent: Contender, options: SuiteOptions = {}): Promise<SuiteResult> {
  checkWorkplace(options);
  const player = await playerOf(agent);
  const contender = player.kind === 'object' ? player.agent : player;
  const { workers, pool, redis, redisWait, onNotice, onProgress, timeLimit } = options;
  const needsThreads = !pool && redis === undefined && player.kind !== 'object';
  const threads = needsThreads ? createPool({ workers }) : undefined;
  const workplace = threads ? { pool: threads } : { workers, pool, redis, redisWait, onNotice };
  const total = expandSets(Object.values(SUITE.sets)).length * (SUITE.games.tactician + SUITE.games.aggressor);
  let played = 0;

  async function matchOn(set: string, opponent: keyof typeof SUITE.games): Promise<MatchResult> {
    const match = await playMatch(contender, opponent, {
      ...workplace,
      scenario: set,
      games: SUITE.games[opponent] * expandSets([set]).length,
      seed: SUITE.seed,
      maxTurns: SUITE.maxTurns,
      timeLimit,
      onProgress: (games) => onProgress?.(played + games, total),
    });
    played += match.games;
    return match;
  }
  const partOn = async (set: string) => ({
    ...(await matchOn(set, 'tactician')),
    aggressor: await matchOn(set, 'aggressor'),
  });

  try {
    const [seen, unseen] = [await partOn(SUITE.sets.seen), await partOn(SUITE.sets.unseen)];
    return { suite: SUITE.version, agent: seen.a, seen, unseen, trainedOn: await unseenInTraining(player) };
  } finally {
    // The thread of an agent that hangs may be slow to stop, so it is not waited for.
    void threads?.close();
  }
}
