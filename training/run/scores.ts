// The scripted players only measure a run. Nothing here reaches the learner.
import { SCRIPTED } from '../../agents/scripted/index.ts';
import { deriveSeed } from '../../env/random.ts';
import { type MatchResult, playMatch } from '../matches/match.ts';
import type { Run } from './run.ts';

const MOST_FINAL_GAMES = 400;
const LEAST_FINAL_GAMES = 10;
/** Keeps the final matches of a short run short. */
const STEPS_A_FINAL_GAME = 5000;

function match({ settings, set, pool, learner: { model } }: Run, opponent: string, games: number, seed: number) {
  return playMatch({ kind: 'network', name: 'model', model }, opponent, {
    scenario: set,
    games,
    seed,
    pool,
    maxTurns: settings.maxTurns,
  });
}

/** The model's score against `aggressor`, for the learning curve. */
export async function curveScore(run: Run): Promise<number | undefined> {
  const { curveGames, seed } = run.settings;
  if (curveGames === 0) return undefined;
  return (await match(run, 'aggressor', curveGames, deriveSeed(seed, 'curve', run.learner.updates))).score;
}

/** The model's matches against each scripted player. */
export async function finalScores(run: Run): Promise<Record<string, MatchResult>> {
  const fitting = Math.max(
    LEAST_FINAL_GAMES,
    Math.min(MOST_FINAL_GAMES, 2 * Math.ceil(run.learner.steps / STEPS_A_FINAL_GAME / 2)),
  );
  const { finalGames = fitting, seed } = run.settings;
  const scores: Record<string, MatchResult> = {};
  if (finalGames > 0) for (const opponent in SCRIPTED) scores[opponent] = await match(run, opponent, finalGames, seed);
  return scores;
}
