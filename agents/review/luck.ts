// The luck of a real game's dice and draws, as a value network prices it. Each term is what came less the mean of what could
// have come, so its own mean is zero whatever the network knows (as in AIVAT, arXiv 1612.06915).
import { NORTH, type Side, SOUTH } from '../../env/board/side.ts';
import { choose, startGame } from '../../env/play/machine.ts';
import { deriveSeed, Rng } from '../../env/random.ts';
import type { Choice } from '../../env/state/actions.ts';
import { NO_DICE, State } from '../../env/state/state.ts';
import { DECK_STREAM, DICE_STREAM } from '../../env/state/table-state.ts';
import type { ValueNetwork } from '../../models/value/network.ts';
import { EvenDice } from '../search/dice.ts';

const THROWS = 32;
const DRAWS = 12;
const DEALS = 32;

/** A referee's tool: it sees both hands. All figures are South's, as parts of a win. */
export class LuckMeter {
  private readonly network: ValueNetwork;
  private readonly state: State;
  /** The game before its last choice, and that choice played again with other dice or with other draws. */
  private readonly before: State;
  private readonly rolled: State;
  private readonly drawn: State;
  private readonly dice = new EvenDice();
  private readonly rng: Rng;

  /** `state` is the real game, and `seed` gives the chance that it is compared with. */
  constructor(network: ValueNetwork, state: State, seed: number) {
    this.network = network;
    this.state = state;
    [this.before, this.rolled, this.drawn] = [state.clone(), state.clone(), state.clone()];
    this.rolled.thrower = this.dice.thrower;
    this.rng = new Rng(deriveSeed(seed, 'luck'));
    // Describing a battle plans rolls, which must not happen in the middle of one.
    this.winChance();
  }

  /** South's chance, as the side whose turn it is would judge it. */
  winChance(state = this.state): number {
    return this.chanceSeenBy(state, state.active);
  }

  /** The mean of `winChance` over fresh deals. */
  chanceBeforeDeal(): number {
    const fresh = new State(this.state.battle);
    let total = 0;
    for (let deal = 0; deal < DEALS; deal++) {
      startGame(fresh, this.rng.bits() >>> 0);
      total += this.winChance(fresh);
    }
    return total / DEALS;
  }

  /** Makes a choice in the real game, and gives the luck of all that follows up to the next decision. */
  choose(choice: Choice): number {
    const { state, before } = this;
    before.copyFrom(state);
    choose(state, choice);
    const used = (stream: number) => state.streamPosition(stream) !== before.streamPosition(stream);
    return (used(DICE_STREAM) ? this.luckOfDice(choice) : 0) + (used(DECK_STREAM) ? this.luckOfDraws(choice) : 0);
  }

  private chanceSeenBy(state: State, seat: Side): number {
    const result = Math.tanh(this.network.value(state, seat));
    return (1 + (seat === SOUTH ? result : -result)) / 2;
  }

  private luckOfDice(choice: Choice): number {
    const { rolled } = this;
    const key = this.rng.bits();
    let total = 0;
    for (let sample = 0; sample < THROWS; sample++) {
      rolled.copyFrom(this.before).keyStream(DICE_STREAM, key, sample);
      rolled.scriptedDice = NO_DICE;
      this.dice.begin(key, sample);
      choose(rolled, choice);
      total += this.winChance(rolled);
    }
    return this.winChance() - total / THROWS;
  }

  /** The network sees one hand at a time, so each side prices its own draws. */
  private luckOfDraws(choice: Choice): number {
    const { drawn } = this;
    const byBoth = (state: State) => this.chanceSeenBy(state, SOUTH) + this.chanceSeenBy(state, NORTH);
    const key = this.rng.bits();
    let total = 0;
    for (let sample = 0; sample < DRAWS; sample++) {
      drawn.copyFrom(this.before).keyStream(DECK_STREAM, key, sample);
      choose(drawn, choice);
      total += byBoth(drawn);
    }
    return byBoth(this.state) - total / DRAWS;
  }
}
