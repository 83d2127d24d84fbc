// These matches only measure a run. Nothing here reaches the learner.
import { SCRIPTED } from '../../agents/scripted/index.ts';
import { deriveSeed } from '../../env/random.ts';
import { type MatchResult, playMatch } from '../../evaluation/match.ts';
import type { Metrics } from '../learner.ts';
import { modelOf, type Run } from './run-state.ts';

const MOST_FINAL_GAMES = 400;
const LEAST_FINAL_GAMES = 10;
/** Keeps the final matches of a short run short. */
const STEPS_A_FINAL_GAME = 5000;

/** The games in which every battle is played once from each side. */
const roundOf = ({ state }: Run) => 2 * state.battles.set.scenarios.length;

/** The model's match against each scripted player. */
async function scriptedMatches(run: Run, games: number, seed: number) {
  const { state, pool } = run;
  const { set, maxTurns, code } = state.battles;
  const model = modelOf(run);
  // Planning would make these matches a hundred times as long.
  const strength = model.architecture.value ? { search: false } : {};
  const player = { kind: 'network', name: 'model', model, code, ...strength } as const;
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
  // A point on the curve has no way to say that it left battles out.
  const games = settings.curveGames && Math.max(settings.curveGames, roundOf(run));
  return scoreMetrics(await scriptedMatches(run, games, deriveSeed(settings.seed, 'curve', learner.updates)));
}

export function finalScores(run: Run): Promise<Record<string, MatchResult>> {
  const { settings, learner } = run.state;
  const pairs = Math.ceil(learner.steps / STEPS_A_FINAL_GAME / 2);
  const fitting = Math.max(LEAST_FINAL_GAMES, Math.min(MOST_FINAL_GAMES, 2 * pairs));
  const rounds = Math.max(1, Math.round(fitting / roundOf(run)));
  return scriptedMatches(run, settings.finalGames ?? rounds * roundOf(run), settings.seed);
}
