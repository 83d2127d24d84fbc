// These matches only measure a run. Nothing here reaches the learner.
import { SCRIPTED } from '../../agents/scripted/index.ts';
import { deriveSeed } from '../../env/random.ts';
import { clamp } from '../../env/sums.ts';
import { type MatchResult, playMatch } from '../../evaluation/match.ts';
import type { Metrics } from '../learner.ts';
import type { Checkpoint } from './checkpoint-content.ts';
import { modelOf, type Run } from './run-state.ts';

/** The least and the most games that are played by default. Between them, short runs get short matches. */
const CURVE_GAMES = [6, 20];
const FINAL_GAMES = [10, 400];
const STEPS_A_GAME = 5000;
/** The share of the run and the steps that lie between two points of the curve: those of a long run, or of a short one. */
const CURVE_GAPS = [
  { share: 0.05, steps: 250_000 },
  { share: 0.1, steps: 4000 },
];

function gamesFor(steps: number, [least, most]: number[]): number {
  return clamp(2 * Math.ceil(steps / STEPS_A_GAME / 2), least, most);
}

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

export function isCurveDue({ settings, progress, scored }: Checkpoint): boolean {
  // The final matches are the last point, unless there are none.
  if (progress.done === 1) return settings.finalGames === 0 && scored.steps > 0;
  return CURVE_GAPS.some(
    ({ share, steps }) => progress.done - scored.done >= share && progress.steps - scored.steps >= steps,
  );
}

export async function curveScores(run: Run): Promise<Metrics> {
  const { settings, learner, scored } = run.state;
  const wanted = settings.curveGames ?? gamesFor(learner.steps - scored.steps, CURVE_GAMES);
  // A point on the curve has no way to say that it left battles out.
  const games = wanted && Math.max(wanted, roundOf(run));
  return scoreMetrics(await scriptedMatches(run, games, deriveSeed(settings.seed, 'curve', learner.updates)));
}

export function finalScores(run: Run): Promise<Record<string, MatchResult>> {
  const { settings, learner } = run.state;
  const rounds = Math.max(1, Math.round(gamesFor(learner.steps, FINAL_GAMES) / roundOf(run)));
  return scriptedMatches(run, settings.finalGames ?? rounds * roundOf(run), settings.seed);
}
