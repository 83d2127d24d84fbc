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
import { placePieces } from './pieces.ts';

function sideToMove({ battle: { first, openingTurns }, turn }: State): Side {
  return turn < openingTurns || (turn - openingTurns) % 2 === 1 ? first : opponent(first);
}

function setCounters(state: State, given: Position['counters'] = []): void {
  const { counters } = state.battle;
  for (const { name, side, value } of given) {
    const counter = counters.find((each) => each.name === name && (!side || each.side === parseSide(side)));
    if (!counter) {
      const names = counters.map((each) => `"${each.name}"`).join(', ');
      throw new InputError(`There is no counter "${name}". This battle has: ${names || 'none'}.`);
    }
    if (value > counter.max) throw new InputError(`The counter "${name}" goes up to ${counter.max}, not ${value}.`);
    state.setCounter(counter, value);
  }
}

/** The counters that follow from the rest of a position. */
function inferCounters(state: State): void {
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

/** The game just before the position's turn begins, as the bot knows it. */
export function readPosition(battle: Battle, bot: Side, position: Position): State {
  const { turns, banners, active, units, leaders } = position;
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

  if (units && leaders) placePieces(state, units, leaders);
  else if (units || leaders) throw new InputError('Give "units" and "leaders" together, or neither.');
  SIDE_NAMES.forEach((name, side) => {
    state.setBanners(side, banners?.[name] ?? state.banners(side));
  });
  inferCounters(state);
  setCounters(state, position.counters);
  checkCounters(state);
  layOutCards(state, bot, position);
  if (checkVictory(state)) throw new InputError('In this position the game is already over.');
  return state;
}
