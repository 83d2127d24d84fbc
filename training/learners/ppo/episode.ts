import { NORTH, opponent, type Side, SOUTH } from '../../../env/board/side.ts';
import { InputError } from '../../../env/errors.ts';
import type { Game } from '../../../env/game/game.ts';
import { choiceOf } from '../../../env/game/legal.ts';
import { type Agent, observe, type View } from '../../../env/game/view.ts';
import type { Target } from '../../../env/observations/batch.ts';
import type { Writer } from '../../../env/observations/observation.ts';
import { choose } from '../../../env/play/machine.ts';
import { rewardOf } from '../../../env/play/victory.ts';
import type { Rng } from '../../../env/random.ts';
import type { State } from '../../../env/state/state.ts';
import type { Episode } from './arena.ts';
import { addLuck, LUCK_SIZE } from './roll-luck.ts';

/** Someone other than the learner, who plays one side of a game. */
export interface Rival {
  agent: Agent;
  side: Side;
  rng: Rng;
}

/** What the games of a run share. */
export interface Terms {
  maxTurns: number;
  measuresLuck?: boolean;
  /** The user's measure of how far the viewer is ahead. */
  lead?: (view: View) => number;
}

/** The share of its banners that a side has won. An enemy unit that is down to its last block is nearly half a banner. */
function progressOf(state: State, side: Side): number {
  const { firstPiece, firstLeader, armies } = state.battle;
  let wear = 0;
  for (let unit = firstPiece[opponent(side)]; unit < firstLeader[opponent(side)]; unit++)
    if (state.isOnBoard(unit)) wear += 1 - state.blocks(unit) / state.profile(unit).blocks;
  return (state.banners(side) + wear / 2) / armies[side].banners;
}

/** A game as the trainer sees it. A rival's moves are made inside `step`, so only the learner is ever to act. */
export class BattleEpisode<Origin> implements Episode {
  readonly luck = new Float32Array(LUCK_SIZE);
  private readonly game: Game;
  private readonly state: State;
  private readonly origin: Origin;
  private readonly terms: Terms;
  private readonly write: Writer;
  private readonly rival: Rival | undefined;
  private view: View | undefined;

  constructor(game: Game, origin: Origin, terms: Terms, write: Writer, rival?: Rival) {
    this.game = game;
    this.state = game.state;
    this.origin = origin;
    this.terms = terms;
    this.write = write;
    this.rival = rival;
    if (terms.measuresLuck) this.state.onRoll = (roll) => addLuck(this.luck, this.state, roll);
    this.playRival();
  }

  get seat(): number {
    return this.state.chooser;
  }

  get result(): number | undefined {
    return this.state.isOver ? rewardOf(this.state, SOUTH) : undefined;
  }

  get truncated(): boolean {
    return !this.state.isOver && this.state.turn > this.terms.maxTurns;
  }

  get lead(): number {
    const own = this.terms.lead;
    if (!own) return progressOf(this.state, SOUTH) - progressOf(this.state, NORTH);
    const lead = (own(this.look(SOUTH)) - own(this.look(NORTH))) / 2;
    if (Number.isFinite(lead)) return lead;
    throw new InputError('The function named as `lead` gave something other than a finite number.');
  }

  get length(): number {
    return Math.min(this.state.turn, this.terms.maxTurns);
  }

  observe(into: Target): number {
    this.write(this.look(this.seat), into);
    return this.state.optionCount;
  }

  step(row: number): void {
    this.luck.fill(0);
    choose(this.state, this.state.option(row));
    this.playRival();
  }

  save() {
    return { ...this.origin, bytes: this.game.save(), rivalDraws: this.rival?.rng.position ?? 0 };
  }

  private look(side: Side): View {
    this.view = observe(this.state, side, this.view);
    return this.view;
  }

  /** Plays on past the turn limit if need be, so that a truncated game ends on a decision of the learner's. */
  private playRival(): void {
    const { state, rival } = this;
    while (rival && !state.isOver && state.chooser === rival.side)
      choose(state, choiceOf(state, rival.agent, this.look(rival.side), rival.rng));
  }
}
