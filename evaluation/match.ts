import { InputError } from '../env/errors.ts';
import { ENVIRONMENT_VERSION } from '../env/version.ts';
import { introduce } from './introductions.ts';
import { DEFAULT_MARGIN, MOST_GAMES_UNTIL_DECIDED } from './limits.ts';
import { type AdjustOptions, type Contender, type PlayOptions, playerOf, termsOf } from './options.ts';
import { type Played, playedIn, unplayedIn } from './played.ts';
import { playPlans } from './schedule.ts';
import { estimate } from './statistics/interval.ts';
import { anytimeEstimate, type Verdict, verdictOf } from './statistics/sequential.ts';
import { PairTally, type ScoreBySide } from './tally.ts';

export interface MatchOptions extends PlayOptions, AdjustOptions {
  /** Stops as soon as a sequential test has a verdict. `games` is then the most to play. */
  untilDecided?: boolean;
  /** That test calls the players even once the score is shown to be this near to 0.5. */
  margin?: number;
}

export interface MatchResult extends ScoreBySide {
  a: string;
  b: string;
  seed: number;
  environment: number;
  played: Played;
  battles: ({ id: string } & ScoreBySide)[];
  /** Battles that were asked for, but that the games were too few to reach. */
  unplayed: string[];
  /** How A compares with B, under `untilDecided`. */
  verdict?: Verdict;
}

/** Plays A against B in pairs of games with one seed and the sides swapped. */
export async function playMatch(a: Contender, b: Contender, options: MatchOptions = {}): Promise<MatchResult> {
  const { untilDecided = false, margin = DEFAULT_MARGIN } = options;
  if (!(margin > 0 && margin < 0.5)) throw new InputError(`The margin must lie between 0 and 0.5, not ${margin}.`);
  if (options.margin !== undefined && !untilDecided)
    throw new InputError('--margin has no effect without --until-decided, whose test it sets.');
  if (options.adjust && untilDecided)
    throw new InputError('--adjust needs a fixed number of games: its interval would not hold under --until-decided.');
  const named = [await playerOf(a), await playerOf(b)];
  const games = options.games ?? (untilDecided ? MOST_GAMES_UNTIL_DECIDED : undefined);
  const terms = await termsOf({ ...options, games }, true);
  const { scenarios } = terms.set;
  const players = await introduce(named, options);
  const plan = { ...terms, players, adjust: options.adjust };
  const played = await playedIn(plan);

  const whole = new PairTally();
  // A battle that is listed twice has one tally.
  const contents = scenarios.map((scenario) => JSON.stringify(scenario));
  const battles = new Map<number, PairTally>();
  let verdict: Verdict | undefined = untilDecided ? 'undecided' : undefined;
  await playPlans([plan], options, (outcome) => {
    whole.add(outcome);
    const place = contents.indexOf(contents[outcome.battle]);
    if (!battles.has(place)) battles.set(place, new PairTally());
    battles.get(place)?.add(outcome);
    // The test looks only when every battle has had as many pairs.
    if (!untilDecided || (outcome.game + 1) % (2 * scenarios.length) !== 0) return false;
    verdict = verdictOf(whole.sample, margin);
    return verdict !== 'undecided';
  });

  const estimator = untilDecided ? anytimeEstimate : estimate;
  return {
    a: players[0].name,
    b: players[1].name,
    seed: terms.seed,
    environment: ENVIRONMENT_VERSION,
    ...whole.summary(estimator),
    battles: [...battles].map(([place, tally]) => ({
      id: scenarios[place].id ?? scenarios[place].name,
      ...tally.summary(estimator),
    })),
    unplayed: unplayedIn(plan),
    played,
    ...(verdict && { verdict }),
  };
}
