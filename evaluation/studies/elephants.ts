// The eight-turn experiment of the one-legion Zama (ZLG-7), beside the single game that the article reports.

import { listOf } from '../../env/battle/parameters.ts';
import { NORTH, SOUTH } from '../../env/board/side.ts';
import { ENVIRONMENT_VERSION } from '../../env/version.ts';
import { introduce } from '../introductions.ts';
import { DEFAULT_STUDY_AGENT, EXPERIMENT_GAMES } from '../limits.ts';
import { type Contender, type PlayOptions, playerOf, termsOf } from '../options.ts';
import { type Played, playedIn } from '../played.ts';
import { playPlans } from '../schedule.ts';
import { type Estimate, estimate, estimateMean, Sample } from '../statistics/interval.ts';
import { quantile } from '../statistics/quantile.ts';
import { FATES, type Fate, type FateNotes, type Troop } from './fate-observer.ts';

const ARTICLE: Record<Fate, number> = { panicked: 3, killed: 7, rampaging: 5, veered: 1, other: 0 };
const ELEPHANTS = 16;

export interface ElephantOptions extends Omit<PlayOptions, 'scenario'> {
  /** Plays both sides. */
  agent?: Contender;
}

/** The estimate is of the mean number of elephants a game. */
export interface FateSpread extends Estimate {
  fate: Fate;
  article: number;
  /** The counts between which the middle 95% of games lie. */
  range: [number, number];
  /** The same for the middle 90%. */
  range90: [number, number];
  /** By count: the games that ended with so many. */
  histogram: number[];
  /** Shares of games, against the article's count. */
  fewer: number;
  same: number;
  more: number;
}

export interface ElephantReport {
  agent: string;
  seed: number;
  environment: number;
  games: number;
  fates: FateSpread[];
  /** Games with the article's count in every class. */
  gamesLikeArticle: number;
  /** The mean number of elephants that tested at the trumpets. */
  tested: number;
  /** The share of games that stop with Rome ahead on banners, as the article's did. */
  romeAhead: Estimate;
  /** `lost` is the mean number of blocks a game. */
  troops: Troop[];
  played: Played;
}

function spreadOf(fate: Fate, counts: number[]): FateSpread {
  const article = ARTICLE[fate];
  const gamesWith = (fits: (count: number) => boolean) => counts.filter(fits).length;
  const [fewer, same, more] = [-1, 0, 1].map(
    (sign) => gamesWith((count) => Math.sign(count - article) === sign) / counts.length,
  );
  const histogram = Array.from({ length: ELEPHANTS + 1 }, (_, wanted) => gamesWith((count) => count === wanted));
  const between = (tail: number): [number, number] => [quantile(counts, tail), quantile(counts, 1 - tail)];
  const [range, range90] = [between(0.025), between(0.05)];
  return { fate, article, ...estimateMean(counts, [0, ELEPHANTS]), range, range90, histogram, fewer, same, more };
}

/** Plays the first eight turns of `zama-legion` many times, and counts the fates of its elephants. */
export async function studyElephants(options: ElephantOptions = {}): Promise<ElephantReport> {
  const { agent = DEFAULT_STUDY_AGENT, games = EXPERIMENT_GAMES } = options;
  const [player] = await introduce([await playerOf(agent)], options);
  const experiment = { scenario: 'zama-legion', with: ['ZLG-7', ...listOf(options.with)], games };
  const terms = await termsOf({ ...options, ...experiment }, false);
  const played = await playedIn({ ...terms, players: [player] });

  const notes: FateNotes[] = [];
  const romeAhead = new Sample();
  await playPlans([{ ...terms, players: [player, player], study: 'fates' }], options, (outcome) => {
    notes.push(outcome.notes as FateNotes);
    romeAhead.add(Number(outcome.banners[SOUTH] > outcome.banners[NORTH]));
  });

  const meanOf = (measure: (game: FateNotes) => number) => Sample.of(notes.map(measure)).mean;
  const countsOf = (fate: Fate) => notes.map(({ fates }) => fates[fate]);
  return {
    agent: player.name,
    seed: terms.seed,
    environment: ENVIRONMENT_VERSION,
    games,
    fates: FATES.map((fate) => spreadOf(fate, countsOf(fate))),
    gamesLikeArticle: notes.filter(({ fates }) => FATES.every((fate) => fates[fate] === ARTICLE[fate])).length,
    tested: meanOf(({ tested }) => tested),
    romeAhead: estimate(romeAhead),
    troops: notes[0].troops.map((troop, place) => ({ ...troop, lost: meanOf(({ troops }) => troops[place].lost) })),
    played,
  };
}
