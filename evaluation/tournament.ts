import { InputError } from '../env/errors.ts';
import { ENVIRONMENT_VERSION } from '../env/version.ts';
import { checkGroups, type GroupRating, type Groups, rateGroups } from './groups.ts';
import { introduce } from './introductions.ts';
import { DEFAULT_ANCHOR, DEFAULT_PAIRING_GAMES, MAX_GAMES, MAX_PLAYERS } from './limits.ts';
import { type AdjustOptions, type Contender, type PlayOptions, playerOf, termsOf } from './options.ts';
import type { Player } from './plan.ts';
import { type Played, playedIn, unplayedIn } from './played.ts';
import { playPlans } from './schedule.ts';
import { type RatingEstimate, rate, rateAdjusted } from './statistics/ratings.ts';
import { PairTally, pointsOf, type ScoreBySide } from './tally.ts';

/** `games` is the number for each pairing. */
export interface TournamentOptions extends PlayOptions, AdjustOptions {
  /** The player whose rating is 0. It joins the field if it is not in it. */
  anchor?: string;
  /** By name, players that are also rated as one, such as the seeds of a method. */
  groups?: Groups;
}

export interface Rating extends Omit<RatingEstimate, 'mean'> {
  name: string;
  rating: number;
  /** Its mean score over all its games. */
  score: number;
  /** Under `adjust`: the rating with the luck of dice and draws taken out, and its 95% interval. */
  adjusted?: Pick<Rating, 'rating' | 'low' | 'high'>;
}

export interface TournamentResult {
  anchor: string;
  seed: number;
  environment: number;
  /** In all. */
  games: number;
  truncated: number;
  /** Strongest first. */
  ratings: Rating[];
  /** With the option `groups`: each group, and each player that is in none. */
  groups?: GroupRating[];
  /** The row's score against the column, in the order of `ratings`. */
  crossTable: (number | null)[][];
  matches: ({ a: string; b: string } & ScoreBySide)[];
  /** Battles that were asked for, but that the games were too few to reach. */
  unplayed: string[];
  played: Played;
}

async function fieldOf(contenders: Contender[], anchorName: string): Promise<{ field: Player[]; anchor: number }> {
  if (contenders.length > MAX_PLAYERS) throw new InputError(`A tournament has at most ${MAX_PLAYERS} players.`);
  const field: Player[] = [];
  for (const contender of contenders) {
    const player = await playerOf(contender);
    if (field.some(({ name }) => name === player.name))
      throw new InputError(
        `Two players are called ${player.name}. Give one another name, as in "aggressor:name=twin".`,
      );
    field.push(player);
  }
  const anchor = field.find(({ name }) => name === anchorName) ?? (await playerOf(anchorName));
  if (!field.some(({ name }) => name === anchor.name)) field.push(anchor);
  if (field.length < 2) throw new InputError(`A tournament needs a player besides ${anchor.name}.`);
  return { field, anchor: field.findIndex(({ name }) => name === anchor.name) };
}

function adjustedRatings(
  estimates: RatingEstimate[],
  pairings: { a: number; b: number; tally: PairTally }[],
  anchor: number,
) {
  const luckless = pairings.map(({ a, b, tally }) => ({
    a,
    b,
    points: tally.adjustedPoints().map((mean) => 2 * mean),
  }));
  return rateAdjusted(estimates, luckless, anchor).map(({ mean, low, high }) => ({ rating: mean, low, high }));
}

/** Plays every two agents against each other, all on the same seeds, and rates them. */
export async function playTournament(
  contenders: Contender[],
  options: TournamentOptions = {},
): Promise<TournamentResult> {
  const { field: named, anchor } = await fieldOf(contenders, options.anchor ?? DEFAULT_ANCHOR);
  const terms = await termsOf({ ...options, games: options.games ?? DEFAULT_PAIRING_GAMES }, true);
  const total = (terms.games * named.length * (named.length - 1)) / 2;
  if (total > MAX_GAMES) throw new InputError(`A tournament has at most ${MAX_GAMES} games in all, not ${total}.`);
  const field = await introduce(named, options);
  const { groups } = options;
  if (groups)
    checkGroups(
      groups,
      field.map(({ name }) => name),
    );
  const pairings = field.flatMap((_, b) =>
    field.slice(0, b).map((_, a) => ({ a, b, points: new Array(terms.games / 2).fill(0), tally: new PairTally() })),
  );
  const played = await playedIn({ ...terms, players: field });
  const plans = pairings.map(({ a, b }) => ({ ...terms, players: [field[a], field[b]], adjust: options.adjust }));
  await playPlans(plans, options, (outcome, planNumber) => {
    const { points, tally } = pairings[planNumber];
    points[outcome.game >> 1] += pointsOf(outcome, outcome.sideOfA);
    tally.add(outcome);
  });

  const scores = field.map(() => field.map((): number | null => null));
  for (const { a, b, tally } of pairings) [scores[a][b], scores[b][a]] = [tally.sample.mean, 1 - tally.sample.mean];
  const estimates = rate(field.length, pairings, anchor);
  const adjusted = options.adjust && adjustedRatings(estimates, pairings, anchor);
  const order = [...field.keys()].sort((one, other) => estimates[other].mean - estimates[one].mean);
  const matches = pairings.map(({ a, b, tally }) => ({ a: field[a].name, b: field[b].name, ...tally.summary() }));
  const ratings = order.map((player) => {
    const { mean: rating, ...interval } = estimates[player];
    const score = scores[player].reduce((sum: number, each) => sum + (each ?? 0), 0) / (field.length - 1);
    return {
      name: field[player].name,
      rating,
      ...interval,
      score,
      ...(adjusted && { adjusted: adjusted[player] }),
    };
  });
  return {
    anchor: field[anchor].name,
    seed: terms.seed,
    environment: ENVIRONMENT_VERSION,
    games: terms.games * pairings.length,
    truncated: matches.reduce((sum, { truncated }) => sum + truncated, 0),
    ratings,
    ...(groups && { groups: rateGroups(ratings, groups) }),
    crossTable: order.map((row) => order.map((column) => scores[row][column])),
    matches,
    unplayed: unplayedIn(terms),
    played,
  };
}
