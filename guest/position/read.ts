import type { Battle } from '../../env/battle/battle.ts';
import { notify } from '../../env/battle/hooks.ts';
import { opponent, parseSide, SIDE_NAMES, type Side } from '../../env/board/side.ts';
import { InputError } from '../../env/errors.ts';
import { checkVictory } from '../../env/play/victory.ts';
import { State } from '../../env/state/state.ts';
import { STEP } from '../../env/state/step.ts';
import { DICE_STREAM } from '../../env/state/table-state.ts';
import type { Position } from '../protocol/position.ts';
import { layOutCards } from './cards.ts';
import { setBanners, setCounters } from './counts.ts';
import { entriesOf, placePieces } from './pieces.ts';

function sideToMove({ battle: { first, openingTurns }, turn }: State): Side {
  return turn < openingTurns || (turn - openingTurns) % 2 === 1 ? first : opponent(first);
}

/** The counters that follow from the rest of a position. */
export function inferCounters(state: State): void {
  const { handGrowths, ambushes } = state.battle;
  for (const { gained, earned } of handGrowths) state.setCounter(gained, earned(state));
  for (const { waiting, pieces } of ambushes)
    if (pieces.some((piece) => state.isOnBoard(piece))) state.setCounter(waiting, 0);
}

function checkCounters(state: State): void {
  const { handGrowths, ambushes } = state.battle;
  for (const { gained, earned } of handGrowths)
    if (state.counter(gained) < earned(state))
      throw new InputError(`With these turns and banners, the counter "${gained.name}" is at least ${earned(state)}.`);
  for (const { waiting, pieces } of ambushes)
    if (state.counter(waiting) > 0 && pieces.some((piece) => state.isOnBoard(piece)))
      throw new InputError(`The counter "${waiting.name}" must be 0, since some of that force is on the board.`);
}

/** The armies as they are set up, with no card dealt, just before a turn begins. */
export function setUpAt(battle: Battle, { turns, active }: Pick<Position, 'turns' | 'active'>): State {
  const state = new State(battle);
  state.setUp();
  SIDE_NAMES.forEach((name, side) => {
    state.setTurns(side, turns?.[name] ?? 0);
  });
  state.active = active ? parseSide(active) : sideToMove(state);

  state.push(STEP.startTurn);
  notify(battle.hooks.setUp, state);
  if (state.streamPosition(DICE_STREAM) > 0 || state.step !== STEP.startTurn)
    throw new InputError('A rule of this battle rolls or asks during set-up, which a guest cannot follow.');
  return state;
}

/** The game just before the position's turn begins, as the bot knows it. */
export function readPosition(battle: Battle, bot: Side, position: Position): State {
  const state = setUpAt(battle, position);
  const entries = entriesOf(position);
  if (entries) placePieces(state, entries);
  setBanners(state, position.banners);
  inferCounters(state);
  setCounters(state, position.counters);
  checkCounters(state);
  layOutCards(state, bot, position);
  if (checkVictory(state)) throw new InputError('In this position the game is already over.');
  return state;
}
