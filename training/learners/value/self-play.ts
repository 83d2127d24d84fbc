// Games of self-play, and a target for each position in them by TD(λ), with the luck of the dice taken out.

import { Afterstates } from '../../../agents/planner/afterstates.ts';
import { openDecision, playOption } from '../../../agents/planner/driver.ts';
import { boldnessIn } from '../../../agents/planner/imagination.ts';
import { EvenDice } from '../../../agents/search/dice.ts';
import type { Battle } from '../../../env/battle/battle.ts';
import { compileBattle } from '../../../env/battle/compile.ts';
import { NORTH, opponent, type Side, SOUTH } from '../../../env/board/side.ts';
import { startGame } from '../../../env/play/machine.ts';
import { rewardOf } from '../../../env/play/victory.ts';
import { deriveSeed, Rng } from '../../../env/random.ts';
import type { Choice } from '../../../env/state/actions.ts';
import { State } from '../../../env/state/state.ts';
import { STEP } from '../../../env/state/step.ts';
import { DICE_STREAM } from '../../../env/state/table-state.ts';
import type { Model } from '../../../models/model.ts';
import { fieldOf } from '../../../models/value/field.ts';
import { CERTAIN, ValueNetwork } from '../../../models/value/network.ts';
import { familiar, type ScenarioSet, scenarioOfGame } from '../../../scenarios/set.ts';
import { Trail } from './trail.ts';

/** A roll's luck is its result less the mean of this many evenly spread throws. */
const THROWS = 4;
/** The bonus for closing grows once no block has been lost for this many turns. */
const PATIENCE = 2;

/** A game as the learner keeps it: a position for each target, all of one length. */
export interface Experience {
  field: Uint8Array;
  words: Int32Array;
  targets: Float32Array;
}

export interface Style {
  lambda: number;
  exploration: number;
  boldness: number;
  gameTurns: number;
}

const blocksIn = (state: State) => state.battle.profiles.reduce((sum, _, piece) => sum + state.blocks(piece), 0);

/** A frozen network that plays one seat. Nothing is learned from that seat. */
interface Rival {
  network: ValueNetwork;
  seat: Side;
}

class SelfPlay {
  private readonly rival: { afterstates: Afterstates; seat: Side } | undefined;
  private readonly afterstates: Afterstates;
  private readonly state: State;
  /** The game before its last option, and that option played again with other dice. */
  private readonly before: State;
  private readonly again: State;
  private readonly dice = new EvenDice();
  private readonly trail: Trail;
  private readonly rng: Rng;
  /** The blocks of both sides after the last roll, and the turn in which one was last lost. */
  private blocks: number;
  private lastLoss = 0;

  constructor(network: ValueNetwork, battle: Battle, seed: number, rival?: Rival) {
    this.rival = rival && { afterstates: new Afterstates(rival.network, battle), seat: rival.seat };
    this.afterstates = new Afterstates(network, battle);
    [this.state, this.before, this.again] = [new State(battle), new State(battle), new State(battle)];
    this.again.thrower = this.dice.thrower;
    this.trail = new Trail(network);
    this.rng = new Rng(deriveSeed(seed, 'self-play'));
    startGame(this.state, seed);
    this.blocks = blocksIn(this.state);
  }

  play({ lambda, exploration, boldness, gameTurns }: Style) {
    const { state, afterstates, trail } = this;
    for (; !state.isOver && state.turn <= gameTurns; openDecision(state)) {
      const seat = state.chooser;
      if (seat === this.rival?.seat) {
        this.takeForRival(this.rival.afterstates);
        continue;
      }
      // The planner values these positions too, so they are learned although no option leads to them.
      if (state.step === STEP.card && state.specialsTaken === 0)
        trail.note(seat, afterstates.network.value(state, seat));
      afterstates.boldness = boldness * Math.max(0, state.turn - this.lastLoss - PATIENCE);
      afterstates.list(state, this.rng.bits());
      const option = afterstates.pick(exploration, this.rng);
      if (afterstates.count > 1 || state.step === STEP.battles || state.step === STEP.respond) {
        afterstates.weigh(option);
        if (!option.isSampled && Math.abs(option.value) < CERTAIN) trail.note(seat, option.value);
      }
      this.take(option.first, option.second);
    }
    const results = [SOUTH, NORTH].map((side) => (state.isOver ? rewardOf(state, side) : undefined));
    const experience: Experience = { field: fieldOf(state.battle), ...trail.close(lambda, results) };
    return { experience, turns: state.turn, isCutOff: !state.isOver };
  }

  /** As the rival would play in a match, with no planning. */
  private takeForRival(afterstates: Afterstates): void {
    afterstates.boldness = boldnessIn(this.state);
    afterstates.list(this.state, this.rng.bits());
    const { first, second } = afterstates.pick();
    this.take(first, second);
  }

  private take(first: Choice, second: Choice): void {
    const { state, before, trail } = this;
    const side = state.active;
    before.copyFrom(state);
    playOption(state, first, second);
    if (state.streamPosition(DICE_STREAM) === before.streamPosition(DICE_STREAM)) return;
    const blocks = blocksIn(state);
    if (blocks < this.blocks) this.lastLoss = state.turn;
    this.blocks = blocks;
    const expected = this.meanAfter(first, second, side);
    const logit = this.afterstates.network.value(state, side);
    trail.addLuck(side, Math.tanh(logit) - expected);
    trail.addLuck(opponent(side), expected - Math.tanh(logit));
    if (!state.isOver && side !== this.rival?.seat) trail.note(side, logit);
  }

  private meanAfter(first: Choice, second: Choice, side: Side): number {
    const { again } = this;
    const key = this.rng.bits();
    let total = 0;
    for (let sample = 0; sample < THROWS; sample++) {
      again.copyFrom(this.before).keyStream(DICE_STREAM, key, sample);
      this.dice.begin(key, sample);
      playOption(again, first, second);
      total += Math.tanh(this.afterstates.network.value(again, side));
    }
    return total / THROWS;
  }
}

export interface SelfPlayTask extends Style {
  set: ScenarioSet;
  packed: Uint8Array;
  rival?: Model;
  /** One for each shard. */
  seeds: number[];
  /** A shard plays whole games until they hold this many positions. */
  positions: number;
}

let network: ValueNetwork | undefined;

export function selfPlay({ set: given, packed, rival, seeds, positions, ...style }: SelfPlayTask) {
  network ??= new ValueNetwork();
  network.packed = packed;
  const set = familiar(given);
  const frozen = rival && new ValueNetwork(rival.weights);
  const games: ReturnType<SelfPlay['play']>[] = [];
  for (const seed of seeds) {
    const firstBattle = deriveSeed(seed, 'battle') % set.scenarios.length;
    for (let number = 0, left = positions; left > 0; number++) {
      const gameSeed = deriveSeed(seed, 'game', number);
      const battle = compileBattle(scenarioOfGame(set, firstBattle + number, gameSeed));
      const seat = deriveSeed(gameSeed, 'seat') % 2;
      const game = new SelfPlay(network, battle, gameSeed, frozen && { network: frozen, seat }).play(style);
      games.push(game);
      left -= Math.max(1, game.experience.targets.length);
    }
  }
  return games;
}
