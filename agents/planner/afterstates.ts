// The options of a decision, each valued by its afterstate: the position once it is chosen, before any die or draw.
import { stepsToEnemy } from '../../env/analysis/distances.ts';
import type { Battle } from '../../env/battle/battle.ts';
import { rankOf } from '../../env/board/hex.ts';
import { NONE, type Side, SOUTH } from '../../env/board/side.ts';
import type { Roll } from '../../env/combat/roll.ts';
import { applyChoice, runStep } from '../../env/play/machine.ts';
import { chosenPiece } from '../../env/play/orders.ts';
import type { Rng } from '../../env/random.ts';
import { type Choice, DONE, LEADER_AT, STRIKE_BACK } from '../../env/state/actions.ts';
import { State } from '../../env/state/state.ts';
import { STEP } from '../../env/state/step.ts';
import { DECK_STREAM, DICE_STREAM } from '../../env/state/table-state.ts';
import { fieldOf } from '../../models/value/field.ts';
import type { ValueNetwork } from '../../models/value/network.ts';
import { isAtRest, NOTHING, STAY, stay, stepOn } from './driver.ts';

/** Selecting a piece and naming its hex or target is one option, of two choices. */
export interface Option {
  first: Choice;
  second: Choice;
  /** The logit for the side that decides. */
  value: number;
  /** The bonus for closing with the enemy. It counts in choosing, and never in what is learned. */
  bonus: number;
  /** Dice fall on the way to its next resting point. */
  isRisky: boolean;
  /** It has no one afterstate, as with a card that rolls for its orders, so its value is a mean over several. */
  isSampled: boolean;
}

export const meritOf = ({ value, bonus }: Option) => value + bonus;

const SAMPLES = 6;
const LEADERS_LAST = 20;

/** Pieces move front first, which clears the way for those behind. */
function frontMover(state: State): Choice {
  let front = DONE;
  let best = -Infinity;
  for (let index = 0; index < state.optionCount; index++) {
    const choice = state.option(index);
    if (choice === DONE) continue;
    const piece = chosenPiece(state, choice);
    const rank = rankOf(state.active, state.hexOf(piece)) - (state.battle.isLeader(piece) ? LEADERS_LAST : 0);
    if (rank > best) front = choice;
    best = Math.max(best, rank);
  }
  return front;
}

function keyStreams(state: State, key: number, sample: number): State {
  state.keyStream(DICE_STREAM, key, sample);
  state.keyStream(DECK_STREAM, ~key, sample);
  return state;
}

export class Afterstates {
  /** The first `count` are the options of the last decision that was listed. They are reused. */
  readonly options: Option[] = [];
  count = 0;
  /** The bonus, in logits, for a move that takes a unit its whole allowance nearer to the enemy. */
  boldness = 0;
  readonly network: ValueNetwork;
  private seat: Side = SOUTH;
  private key = 0;
  /** The decision with dice of its own; the same once a piece is selected; and an afterstate. */
  private readonly blind: State;
  private readonly selected: State;
  private readonly after: State;
  private selection: Choice = NONE;
  private hasRolled = false;
  private rollValue = 0;

  constructor(network: ValueNetwork, battle: Battle) {
    this.network = network;
    // Describing a battle plans rolls, which must not happen in the middle of one.
    fieldOf(battle);
    [this.blind, this.selected, this.after] = [new State(battle), new State(battle), new State(battle)];
    this.after.thrower = (state: State, roll: Roll) => {
      if (!this.hasRolled) this.rollValue = network.value(state, this.seat, roll);
      this.hasRolled = true;
      return 0;
    };
  }

  /** Lists the pending decision's options and values them, unless there is only one. `key` seeds any dice on the way. */
  list(state: State, key: number): void {
    this.seat = state.chooser;
    this.key = key;
    this.count = 0;
    this.selection = NONE;
    keyStreams(this.blind.copyFrom(state), key, 0);
    if (state.step === STEP.battleBack) this.add(STRIKE_BACK, NOTHING);
    else if (state.step === STEP.moves && state.optionCount > 1) this.addMoves(frontMover(state));
    else if (state.step === STEP.move) this.addDestinations();
    else if (state.step === STEP.battles) this.addAttacks();
    else for (let index = 0; index < state.optionCount; index++) this.add(state.option(index), NOTHING);
    if (this.count > 1) for (let index = 0; index < this.count; index++) this.weigh(this.options[index]);
  }

  /** Lists the options and gives them, valued even if there is only one. */
  valued(state: State, key: number): Option[] {
    this.list(state, key);
    if (this.count === 1) this.weigh(this.options[0]);
    return this.options.slice(0, this.count);
  }

  /** The best option, or with a temperature a sample from the softmax of their values. */
  pick(temperature = 0, rng?: Rng): Option {
    let best = 0;
    let top = -Infinity;
    for (let index = 0; index < this.count && this.count > 1; index++) {
      const noise = rng && temperature > 0 ? -temperature * Math.log(-Math.log(rng.float())) : 0;
      const merit = meritOf(this.options[index]) + noise;
      if (merit > top) best = index;
      top = Math.max(top, merit);
    }
    return this.options[best];
  }

  /** Values an option of the listed decision, and leaves its afterstate in the network's words. */
  weigh(option: Option): void {
    const { first, second } = option;
    const { after } = this;
    option.isRisky = option.isSampled = false;
    if (second === STAY) {
      stay(after.copyFrom(this.blind), first);
      option.value = this.network.value(after, this.seat);
      return;
    }
    const from = second === NOTHING ? this.blind : this.select(first);
    const choice = second === NOTHING ? first : second;
    option.value = this.valueAfter(after.copyFrom(from), choice);
    option.isSampled = after.streamPosition(DICE_STREAM) + after.streamPosition(DECK_STREAM) > 0;
    option.isRisky = option.isSampled || this.hasRolled;
    if (!option.isSampled) return;
    for (let sample = 1; sample < SAMPLES; sample++)
      option.value += this.valueAfter(keyStreams(after.copyFrom(from), this.key, sample), choice);
    option.value /= SAMPLES;
  }

  private valueAfter(state: State, choice: Choice): number {
    this.hasRolled = false;
    applyChoice(state, choice);
    while (!this.hasRolled && !isAtRest(state) && stepOn(state));
    return this.hasRolled ? this.rollValue : this.network.value(state, this.seat);
  }

  private select(first: Choice): State {
    if (this.selection !== first) {
      applyChoice(this.selected.copyFrom(this.blind), first);
      runStep(this.selected);
      this.selection = first;
    }
    return this.selected;
  }

  private add(first: Choice, second: Choice, bonus = 0): void {
    this.options[this.count] ??= { first, second, value: NaN, bonus: NaN, isRisky: false, isSampled: false };
    const option = this.options[this.count++];
    option.first = first;
    option.second = second;
    option.bonus = bonus;
  }

  /** The bonus for taking the selected piece to a hex. */
  private closingBonus(selected: State, hex: Choice): number {
    const { piece } = selected;
    if (this.boldness === 0 || hex >= LEADER_AT || selected.battle.isLeader(piece)) return 0;
    const gain = stepsToEnemy(selected, this.seat, selected.hexOf(piece)) - stepsToEnemy(selected, this.seat, hex);
    return (this.boldness / Math.max(1, selected.profile(piece).move)) * gain;
  }

  private addMoves(first: Choice): void {
    const selected = this.select(first);
    for (let index = 0; index < selected.optionCount; index++) {
      const hex = selected.option(index);
      this.add(first, hex, this.closingBonus(selected, hex));
    }
    this.add(first, STAY);
  }

  /** A real game asks for the hex apart from the piece. */
  private addDestinations(): void {
    const { blind } = this;
    for (let index = 0; index < blind.optionCount; index++) {
      const hex = blind.option(index);
      this.add(hex, NOTHING, this.closingBonus(blind, hex));
    }
  }

  private addAttacks(): void {
    const { blind } = this;
    for (let index = 0; index < blind.optionCount; index++) {
      const first = blind.option(index);
      const targets = first === DONE || this.select(first).chooser !== this.seat ? 0 : this.selected.optionCount;
      if (targets === 0) this.add(first, NOTHING);
      for (let target = 0; target < targets; target++) this.add(first, this.selected.option(target));
    }
  }
}
