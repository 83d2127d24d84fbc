import { NORTH, opponent, type Side, SOUTH } from '../env/board/side.ts';
import { Survey } from '../env/encodings/candidates/survey.ts';
import { CANDIDATE_LAYOUT, writeCandidates } from '../env/encodings/candidates.ts';
import { InputError } from '../env/errors.ts';
import { createGame, type Game, restoreGame } from '../env/game/game.ts';
import { observe, type View } from '../env/game/view.ts';
import { choose } from '../env/play/machine.ts';
import { rewardOf } from '../env/play/victory.ts';
import { deriveSeed } from '../env/random.ts';
import type { State } from '../env/state/state.ts';
import { type ScenarioSet, scenarioOfGame } from '../scenarios/set.ts';
import type { Arena, Episode, Observation } from './ppo/arena.ts';

/** The battles of a run, which its games take in turn. */
export interface Battles {
  set: ScenarioSet;
  maxTurns: number;
}

const MOST_FALSE_STARTS = 100;

interface SavedBattle {
  seed: number;
  index: number;
  bytes: Uint8Array;
}

/** The share of its banners that a side has won. An enemy unit that is down to its last block is nearly half a banner. */
function progressOf(state: State, side: Side): number {
  const { firstPiece, firstLeader, armies } = state.battle;
  let wear = 0;
  for (let unit = firstPiece[opponent(side)]; unit < firstLeader[opponent(side)]; unit++)
    if (state.isOnBoard(unit)) wear += 1 - state.blocks(unit) / state.profile(unit).blocks;
  return (state.banners(side) + wear / 2) / armies[side].banners;
}

class BattleEpisode implements Episode {
  private readonly game: Game;
  private readonly state: State;
  private readonly origin: Omit<SavedBattle, 'bytes'>;
  private readonly maxTurns: number;
  private readonly survey = new Survey();
  private view: View | undefined;

  constructor(game: Game, origin: Omit<SavedBattle, 'bytes'>, maxTurns: number) {
    this.game = game;
    this.state = game.state;
    this.origin = origin;
    this.maxTurns = maxTurns;
  }

  get seat(): number {
    return this.state.chooser;
  }

  get result(): number | undefined {
    return this.state.isOver ? rewardOf(this.state, SOUTH) : undefined;
  }

  get truncated(): boolean {
    return !this.state.isOver && this.state.turn > this.maxTurns;
  }

  get lead(): number {
    return progressOf(this.state, SOUTH) - progressOf(this.state, NORTH);
  }

  get length(): number {
    return Math.min(this.state.turn, this.maxTurns);
  }

  observe(into: Observation): number {
    this.view = observe(this.state, this.seat, this.view);
    return writeCandidates(this.view, into, this.survey);
  }

  step(row: number): void {
    choose(this.state, this.state.option(row));
  }

  save(): SavedBattle {
    return { ...this.origin, bytes: this.game.save() };
  }
}

/** Commands & Colors as an arena. South is seat 0. */
export function battleArena({ set, maxTurns }: Battles): Arena {
  const { contextSize, rowSize, maxRows } = CANDIDATE_LAYOUT;
  return {
    contextSize,
    rowSize,
    maxRows,
    start(seed, index) {
      const scenario = scenarioOfGame(set, index, seed);
      for (let attempt = 0; attempt < MOST_FALSE_STARTS; attempt++) {
        const game = createGame(scenario, { seed: deriveSeed(seed, 'attempt', attempt), log: false });
        if (!game.state.isOver) return new BattleEpisode(game, { seed, index }, maxTurns);
      }
      throw new InputError(`${scenario.name} ends before anyone has a decision to make, so there is nothing to learn.`);
    },
    restore(saved) {
      const { bytes, seed, index } = saved as SavedBattle;
      const game = restoreGame(scenarioOfGame(set, index, seed), bytes, { log: false });
      return new BattleEpisode(game, { seed, index }, maxTurns);
    },
  };
}
