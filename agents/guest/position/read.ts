import type { Battle } from '../../../env/battle/battle.ts';
import { notify } from '../../../env/battle/hooks.ts';
import { opponent, parseSide, SIDE_NAMES, type Side } from '../../../env/board/side.ts';
import { InputError } from '../../../env/errors.ts';
import { checkVictory } from '../../../env/play/victory.ts';
import { State } from '../../../env/state/state.ts';
import { STEP } from '../../../env/state/step.ts';
import { DICE_STREAM } from '../../../env/state/table-state.ts';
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

/** The game just before the position's turn begins, as the bot knows it. */
export function readPosition(battle: Battle, bot: Side, position: Position): State {
  const { turns, banners, active, units, leaders } = position;
  const state = new State(battle);
  state.setUp();
  SIDE_NAMES.forEach((name, side) => {
    state.setTurns(side, turns?.[name] ?? 0);
  });
  state.active = active ? parseSide(active) : sideToMove(state);
  layOutCards(state, bot, position);

  state.push(STEP.startTurn);
  notify(battle.hooks.setUp, state);
  if (state.streamPosition(DICE_STREAM) > 0 || state.step !== STEP.startTurn)
    throw new InputError('A rule of this battle rolls or asks during set-up, which a guest cannot follow.');

  if (units && leaders) placePieces(state, units, leaders);
  else if (units || leaders) throw new InputError('Give "units" and "leaders" together, or neither.');
  SIDE_NAMES.forEach((name, side) => {
    state.setBanners(side, banners?.[name] ?? state.banners(side));
  });
  setCounters(state, position.counters);
  if (checkVictory(state)) throw new InputError('In this position the game is already over.');
  return state;
}
