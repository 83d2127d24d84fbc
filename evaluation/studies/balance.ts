import { HEXES, hexName } from '../../env/board/hex.ts';
import { NORTH, type Side, type SideName, SOUTH } from '../../env/board/side.ts';
import { InputError } from '../../env/errors.ts';
import type { Scenario } from '../../env/scenario.ts';
import { ENVIRONMENT_VERSION } from '../../env/version.ts';
import type { Switches } from '../../scenarios/switches.ts';
import { introduce } from '../introductions.ts';
import { DEFAULT_STUDY_AGENT } from '../limits.ts';
import { type Battlefield, type Contender, type PlayOptions, playerOf, termsOf } from '../options.ts';
import { fixtureOf, type Outcome, type Plan } from '../plan.ts';
import { type Played, playedIn } from '../played.ts';
import { playPlans } from '../schedule.ts';
import {
  type Bounds,
  type Estimate,
  estimate,
  estimateDifference,
  estimateMean,
  estimateWithin,
  Sample,
} from '../statistics/interval.ts';
import { quantile } from '../statistics/quantile.ts';
import { type RuleSubject, ruleSubjects } from './rule-entries.ts';
import type { RuleCounts, RuleNotes } from './rule-observer.ts';

export interface BalanceOptions extends Omit<PlayOptions, 'scenario'> {
  /** Plays both sides. */
  agent?: Contender;
  /** A second battle to play on the same seeds. It has switches of its own. */
  against?: Battlefield;
  againstSwitches?: Switches;
}

/** The counts are totals over the `games` in which the entry was in force. Generated battles give it no subject. */
export interface RuleUse extends RuleCounts, Partial<RuleSubject> {
  label: string;
  rule: string;
  ref: string[];
  games: number;
  gamesFired: number;
}

export interface Balance {
  id: string;
  name: string;
  agent: string;
  seed: number;
  environment: number;
  games: number;
  south: { name: string; wins: number; winRate: Estimate };
  north: Balance['south'];
  draws: number;
  truncated: number;
  turns: Estimate & { p10: number; median: number; p90: number };
  /** South's banners less north's at the end. */
  margin: Estimate & { counts: { margin: number; games: number }[] };
  rules: RuleUse[];
  /** The labels of the entries that were in force and did nothing. */
  neverFired: string[];
  /** Units eliminated in all games, by hex and by the side that lost them. */
  deaths: Record<string, Record<SideName, number>>;
  /** Absent for generated battles. */
  scenario?: Scenario;
  played: Played;
  against?: Balance;
  /** This battle's figures less those of `against`, over games paired by seed. */
  difference?: Record<SideName | 'turns' | 'margin', Estimate>;
}

const MEASURES = {
  south: ({ result }: Outcome) => Number(result === 'south'),
  north: ({ result }: Outcome) => Number(result === 'north'),
  turns: ({ turns }: Outcome) => turns,
  margin: ({ banners }: Outcome) => banners[SOUTH] - banners[NORTH],
};

/** The games of one battle. */
class BattleTally {
  private readonly plan: Plan;
  private readonly played: Played;
  private readonly outcomes: Outcome[] = [];
  private readonly rules = new Map<string, RuleUse>();
  private readonly deaths = Object.fromEntries(HEXES.map((hex) => [hexName(hex), { south: 0, north: 0 }]));

  constructor(plan: Plan, played: Played) {
    this.plan = plan;
    this.played = played;
  }

  /** A side stops at the banners that it needs, unless its last prize is worth several. */
  private marginBounds(): Bounds {
    const { south, north } = fixtureOf(this.plan, 0).scenario;
    const most = (side: Side, needed: number) =>
      this.outcomes.reduce((highest, { banners }) => Math.max(highest, banners[side]), needed);
    return [-most(NORTH, north.banners), most(SOUTH, south.banners)];
  }

  add({ notes, ...outcome }: Outcome): void {
    const { rules, deaths } = notes as RuleNotes;
    this.outcomes.push(outcome);
    for (const { hex, side } of deaths) this.deaths[hex][side]++;
    for (const { fired, offered, taken, ...entry } of rules) {
      const use = this.rules.get(entry.label) ?? { ...entry, games: 0, gamesFired: 0, fired: 0, offered: 0, taken: 0 };
      this.rules.set(entry.label, use);
      use.games++;
      use.gamesFired += Number(fired > 0);
      use.fired += fired;
      use.offered += offered;
      use.taken += taken;
    }
  }

  summary(): Balance {
    const { outcomes, plan } = this;
    const [source] = plan.set.scenarios;
    const scenario = 'generated' in source ? undefined : source;
    const count = (wanted: Outcome['result']) => outcomes.filter(({ result }) => result === wanted).length;
    const army = (side: SideName) => ({
      name: scenario?.[side].name ?? side,
      wins: count(side),
      winRate: estimate(Sample.of(outcomes.map(MEASURES[side]))),
    });
    const turns = outcomes.map(MEASURES.turns);
    const [p10, median, p90] = [0.1, 0.5, 0.9].map((share) => quantile(turns, share));
    const margins = outcomes.map(MEASURES.margin);
    const counts = [...Sample.of(margins).counts].map(([margin, games]) => ({ margin, games }));
    const subjects = scenario && ruleSubjects(scenario);
    const rules = [...this.rules.values()].map((use) => ({ ...use, ...subjects?.get(use.label) }));
    return {
      id: source.id ?? source.name,
      name: source.name,
      agent: plan.players[0].name,
      seed: plan.seed,
      environment: ENVIRONMENT_VERSION,
      games: outcomes.length,
      south: army('south'),
      north: army('north'),
      draws: count('draw'),
      truncated: count('truncated'),
      turns: { ...estimateMean(turns, [1, plan.maxTurns]), p10, median, p90 },
      margin: {
        ...estimateWithin(margins, this.marginBounds()),
        counts: counts.sort((one, other) => one.margin - other.margin),
      },
      rules,
      neverFired: rules.filter(({ fired }) => fired === 0).map(({ label }) => label),
      deaths: Object.fromEntries(Object.entries(this.deaths).filter(([, { south, north }]) => south + north > 0)),
      scenario,
      played: this.played,
    };
  }

  less(other: BattleTally): Balance['difference'] {
    const gaps = (measure: (outcome: Outcome) => number) =>
      this.outcomes.map((outcome, game) => measure(outcome) - measure(other.outcomes[game]));
    const [[least, most], [theirLeast, theirMost]] = [this.marginBounds(), other.marginBounds()];
    const { maxTurns } = this.plan;
    return {
      south: estimateDifference(gaps(MEASURES.south)),
      north: estimateDifference(gaps(MEASURES.north)),
      turns: estimateMean(gaps(MEASURES.turns), [1 - maxTurns, maxTurns - 1]),
      margin: estimateWithin(gaps(MEASURES.margin), [least - theirMost, most - theirLeast]),
    };
  }
}

/** Has one agent play both sides of each battle, `games` times, and gives a report for each. */
export async function studyBalance(scenario: Battlefield, options: BalanceOptions = {}): Promise<Balance[]> {
  const { agent = DEFAULT_STUDY_AGENT, against, againstSwitches: switches } = options;
  if (against === undefined && [switches?.with, switches?.without].flat().some(Boolean))
    throw new InputError('againstSwitches has no effect without a battle to play against.');
  const [player] = await introduce([await playerOf(agent)], options);

  async function plansFor(given: PlayOptions): Promise<Plan[]> {
    const { set, ...terms } = await termsOf({ ...options, ...given }, false);
    const players = [player, player];
    return set.scenarios.map((one) => ({ ...terms, players, study: 'rules', set: { ...set, scenarios: [one] } }));
  }

  const own = await plansFor({ scenario });
  const others =
    against === undefined
      ? []
      : await plansFor({ scenario: against, with: switches?.with, without: switches?.without });
  if (against !== undefined && others.length !== own.length)
    throw new InputError(`Battles are compared one to one, not ${own.length} against ${others.length}.`);

  const plans = [...own, ...others];
  const tallies = await Promise.all(plans.map(async (plan) => new BattleTally(plan, await playedIn(plan))));
  await playPlans(plans, options, (outcome, planNumber) => tallies[planNumber].add(outcome));
  return own.map((_, place) => {
    const [tally, other] = [tallies[place], tallies.at(own.length + place)];
    return {
      ...tally.summary(),
      ...(other && { against: other.summary(), difference: tally.less(other) }),
    };
  });
}
