// These matches only measure a run. Nothing here reaches the learner.
import { SCRIPTED } from '../../agents/scripted/index.ts';
import { deriveSeed } from '../../env/random.ts';
import { type MatchResult, playMatch } from '../matches/match.ts';
import { type Metrics, resultOf } from '../ppo/ppo.ts';
import type { Run } from './learn.ts';

const MOST_FINAL_GAMES = 400;
const LEAST_FINAL_GAMES = 10;
/** Keeps the final matches of a short run short. */
const STEPS_A_FINAL_GAME = 5000;

/** The model's match against each scripted player. */
async function scriptedMatches({ state, pool }: Run, games: number, seed: number) {
  const { set, maxTurns, code } = state.battles;
  const player = { kind: 'network', name: 'model', model: resultOf(state.learner), code } as const;
  const matches = (games > 0 ? Object.keys(SCRIPTED) : []).map(async (opponent) => {
    return [opponent, await playMatch(player, opponent, { scenario: set, games, seed, pool, maxTurns })] as const;
  });
  return Object.fromEntries(await Promise.all(matches));
}

export function scoreMetrics(scores: Record<string, MatchResult>): Metrics {
  return Object.fromEntries(Object.entries(scores).map(([opponent, { score }]) => [`eval/${opponent}`, score]));
}

export async function curveScores(run: Run): Promise<Metrics> {
  const { settings, learner } = run.state;
  return scoreMetrics(
    await scriptedMatches(run, settings.curveGames, deriveSeed(settings.seed, 'curve', learner.updates)),
  );
}

export function finalScores(run: Run): Promise<Record<string, MatchResult>> {
  const { settings, learner } = run.state;
  const pairs = Math.ceil(learner.steps / STEPS_A_FINAL_GAME / 2);
  const fitting = Math.max(LEAST_FINAL_GAMES, Math.min(MOST_FINAL_GAMES, 2 * pairs));
  return scriptedMatches(run, settings.finalGames ?? fitting, settings.seed);
}
