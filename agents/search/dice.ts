// The dice of playouts. Each roll is fair, but the rolls of a set of playouts are arranged so that luck cancels.
import { countOf, FLAG, type Throw } from '../../env/board/faces.ts';
import { SOUTH } from '../../env/board/side.ts';
import { BATTLE_BACK, FIRST_STRIKE } from '../../env/combat/kinds.ts';
import { oddsOf } from '../../env/combat/odds.ts';
import type { Roll } from '../../env/combat/roll.ts';
import { randomBits } from '../../env/random.ts';
import { MAX_PIECES } from '../../env/scenario.ts';
import type { State } from '../../env/state/state.ts';
import { Prices } from '../scripted/tactician/worth.ts';
import { fingerprint } from './memo.ts';
import { hitsOf, throwAt } from './throws.ts';

/** Samples are spread evenly in runs of up to 2 to this power. */
const EVEN_BITS = 6;
/** Roughly, in banners. An error here leaves more noise, but no bias. */
const FLAG_HARM = 0.1;

/**
 * A number from 0 to 1 for one roll of one sample. Samples 0 and 1 fall in different halves, 0 to 3 in different
 * quarters, and so on, in an order that is unrelated to that of any other roll.
 */
export function evenQuantile(key: number, roll: number, sample: number): number {
  let stratum = 0;
  for (let bit = 0; bit < EVEN_BITS; bit++) {
    const shuffled = (sample >> bit) ^ randomBits(key, roll, ((sample >> (bit + 1)) << 4) | bit);
    stratum = (stratum << 1) | ((shuffled ^ randomBits(key, roll, (stratum << 7) | (bit << 4) | 8)) & 1);
  }
  return (stratum + (randomBits(key, roll, (sample << 4) | 15) >>> 0) / 2 ** 32) / 2 ** EVEN_BITS;
}

/** In banners: how much more a throw costs its target than the roll could be expected to. */
function surprise(prices: Prices, state: State, roll: Roll, thrown: Throw): number {
  // The odds count swords that are rolled again, and the throw does not.
  if (roll.chainsSwords) return 0;
  const { target } = roll;
  const { hitsAtLeast, flagsAtLeast } = oddsOf(roll);
  prices.price(state);
  let harm = prices.lossOf(target, hitsOf(roll, thrown));
  for (let hits = 1; hits <= state.blocks(target); hits++)
    harm -= hitsAtLeast[hits] * (prices.lossOf(target, hits) - prices.lossOf(target, hits - 1));
  return roll.flagsCount ? harm + FLAG_HARM * (+(countOf(thrown, FLAG) > 0) - flagsAtLeast[1]) : harm;
}

export class EvenDice {
  private key = 0;
  private sample = 0;
  private turn = 0;
  private readonly rolls = new Uint8Array(2 * MAX_PIECES);

  begin(key: number, sample: number): void {
    this.key = key;
    this.sample = sample;
    this.turn = -1;
  }

  readonly thrower = (state: State, roll: Roll): Throw => this.throw(state, roll);

  /** A roll is known by the turn and the attacking unit, so the options of a decision meet the same dice. */
  protected throw(state: State, roll: Roll): Throw {
    if (state.turn !== this.turn) this.rolls.fill(0);
    this.turn = state.turn;
    const isReply = roll.kind === BATTLE_BACK || roll.kind === FIRST_STRIKE;
    const place = isReply ? 2 * roll.target + 1 : 2 * roll.roller;
    const name = (state.turn << 16) | (place << 8) | this.rolls[place]++;
    return throwAt(roll, evenQuantile(this.key, name, this.sample));
  }
}

/** Even dice that also keep account of their luck. */
export class PlayoutDice extends EvenDice {
  /** How far the rolls so far have favoured South, in banners. Its mean is 0. */
  luck = 0;
  /** The position at the first roll, or 0 before it. Options that come to the same one are the same plan. */
  opening = 0;
  private readonly prices = new Prices();

  override begin(key: number, sample: number): void {
    super.begin(key, sample);
    this.luck = 0;
    this.opening = 0;
  }

  protected override throw(state: State, roll: Roll): Throw {
    this.opening ||= fingerprint(state);
    const thrown = super.throw(state, roll);
    const harm = surprise(this.prices, state, roll, thrown);
    this.luck += state.sideOf(roll.target) === SOUTH ? -harm : harm;
    return thrown;
  }
}
