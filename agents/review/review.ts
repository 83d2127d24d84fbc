// Goes through a recorded game with a value model: grades each turn, finds better plans, and tells skill from luck.

import { NORTH, SIDE_NAMES, type SideName, SOUTH } from '../../env/board/side.ts';
import { InputError } from '../../env/errors.ts';
import { legalChoice } from '../../env/game/legal.ts';
import type { GameRecord } from '../../env/game/record-format.ts';
import { replay } from '../../env/game/replay.ts';
import type { Result } from '../../env/state/events.ts';
import { clamp, sumOf } from '../../env/sums.ts';
import type { Model } from '../../models/model.ts';
import { networkWith } from '../../models/value/network.ts';
import { checkBudget } from '../search/budget.ts';
import { Judge, type Lapse } from './judge.ts';
import { LuckMeter } from './luck.ts';

export type Grade = 'good' | 'inaccuracy' | 'mistake' | 'blunder';

/** All figures are chances of winning, from 0 to 1. */
export interface TurnReview {
  turn: number;
  side: SideName;
  /** The place of its first action in the record. */
  step: number;
  /** South's, as it begins. */
  winChance: number;
  /** What its dice and draws gave the side whose turn it is. */
  luck: number;
  /** What that side's choices in it gave away, and the grade for that. */
  loss: number;
  grade: Grade;
  /** Of either side, in order. */
  lapses: Lapse[];
}

export interface SideReview {
  /** Over its own turns. */
  luck: number;
  /** What all its choices gave away, in the enemy's turns too, and that for each of its turns. */
  loss: number;
  errorRate: number;
  grades: Record<Grade, number>;
}

/** From South's side, `start + luck + skill` is `end`. */
export interface Review {
  /** Null for a game that was not finished. */
  result: Result | null;
  /** South's chance before the deal. */
  start: number;
  luck: number;
  skill: number;
  /** South's points, or its chance where an unfinished game stops. */
  end: number;
  sides: Record<SideName, SideReview>;
  turns: TurnReview[];
}

export interface ReviewOptions {
  /** Playouts for the plan of a turn. By default a long game or a large battle gets fewer, so that any review takes seconds. */
  simulations?: number;
  /** Is told after each turn how many of the record's actions are done. */
  onProgress?: (done: number, total: number) => void;
}

/** The least loss in a turn for each grade. */
const GRADES: [Grade, number][] = [
  ['blunder', 0.1],
  ['mistake', 0.05],
  ['inaccuracy', 0.02],
  ['good', -Infinity],
];
/** The default playouts for a plan, times the turns and the square of the pieces. */
const WORK = 12_000_000;
const [FEWEST_SIMULATIONS, MOST_SIMULATIONS] = [32, 1500];

function sideReview(turns: TurnReview[], side: SideName, loss: number): SideReview {
  const own = turns.filter((turn) => turn.side === side);
  const counts = GRADES.map(([grade]) => [grade, own.filter((turn) => turn.grade === grade).length]);
  return {
    luck: sumOf(own.map(({ luck }) => luck)),
    loss: Math.max(0, loss),
    errorRate: Math.max(0, loss) / Math.max(1, own.length),
    grades: Object.fromEntries(counts),
  };
}

/** The same record and model always give the same review. A choice is judged only by what its player could know. */
export function reviewGame(record: GameRecord, model: Model, options: ReviewOptions = {}): Review {
  if (!model.architecture.value)
    throw new InputError('A review needs a value model, such as consul, and this is a policy network.');
  checkBudget(options);
  const { turn: length, state: last } = replay(record);
  const affordable = Math.round(WORK / (length * last.battle.profiles.length ** 2));
  const { simulations = clamp(affordable, FEWEST_SIMULATIONS, MOST_SIMULATIONS), onProgress } = options;

  const { state } = replay(record, { steps: 0 });
  state.log = undefined;
  const network = networkWith(model.weights);
  const meter = new LuckMeter(network, state, record.seed);
  const judge = new Judge(network, state, simulations, record.seed);
  const start = meter.chanceBeforeDeal();
  const turns: TurnReview[] = [];
  const losses = [0, 0];
  let dealt = meter.winChance() - start;

  for (let step = 0; step < record.actions.length; ) {
    const { turn, active } = state;
    const side = SIDE_NAMES[active];
    const first = { turn, side, step, winChance: meter.winChance() };
    const lapses: Lapse[] = [];
    let [luck, loss] = [dealt, 0];
    dealt = 0;
    for (; step < record.actions.length && state.turn === turn; step++) {
      const { chooser } = state;
      const choice = legalChoice(state, record.actions[step]);
      judge.note(step, choice);
      luck += meter.choose(choice);
      const verdict = judge.verdict();
      losses[chooser] += verdict.loss;
      if (chooser === active) loss += verdict.loss;
      if (verdict.lapse) lapses.push(verdict.lapse);
    }
    const [grade] = GRADES.find(([, least]) => loss >= least) as [Grade, number];
    turns.push({ ...first, luck: active === SOUTH ? luck : -luck, loss: Math.max(0, loss), grade, lapses });
    onProgress?.(step, record.actions.length);
  }

  const [south, north] = [SOUTH, NORTH].map((side) => sideReview(turns, SIDE_NAMES[side], losses[side]));
  const { result } = record;
  const end = result === null ? meter.winChance() : result === 'draw' ? 0.5 : Number(result === 'south');
  const luck = south.luck - north.luck + dealt;
  return { result, start, luck, skill: end - start - luck, end, sides: { south, north }, turns };
}
