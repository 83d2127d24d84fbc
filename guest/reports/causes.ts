// Which rule stands in the way of a report. The engine has already ruled it out, so these only put the reason into words.
import { moveAllowance } from '../../env/battle/order.ts';
import type { Piece, Unit } from '../../env/battle/profile.ts';
import { distance, type Hex, hexName, OFF_BOARD } from '../../env/board/hex.ts';
import { NONE, opponent } from '../../env/board/side.ts';
import { hasLineOfSight, isEntangled } from '../../env/combat/targets.ts';
import { CLOSED, entry, isImpassable, touchesUnitOf } from '../../env/motion/ground.ts';
import { DONE } from '../../env/state/actions.ts';
import { MAY_ATTACK, MAY_MOVE, MOVED, OWES_ATTACK } from '../../env/state/marks.ts';
import type { State } from '../../env/state/state.ts';
import { STEP } from '../../env/state/step.ts';
import { counted, spaced } from '../../env/text.ts';
import type { Report } from '../protocol/messages.ts';
import { optionsOf } from '../turn/script.ts';
import type { Stop } from '../turn/stop.ts';
import { FREE_STEPS, silentStops } from './silence.ts';

/** Whether something must be reported before the player is free to move, attack or end the turn. */
export function isHeldUp(stop: Stop, report: Report): boolean {
  return ![...silentStops(stop, report)].some(
    ({ need, state }) => need === 'player' && FREE_STEPS.includes(state.step),
  );
}

/** What the player owes before the report can come, as a clause. */
export function whatIsOwed(stop: Stop, report: Report): string | undefined {
  const { need, state } = [...silentStops(stop, report)].at(-1) as Stop;
  if (need !== 'player') return undefined;
  const { name, route } = state.battle.steps[state.step];
  if (route)
    return `the piece on ${hexName(state.hexOf(state.piece))} must first ${spaced(name).replace('leader ', '')}`;
  if (report.type !== 'end' || state.step !== STEP.battles || state.isOffered(DONE)) return undefined;
  const chargers = optionsOf(state).filter((hex) => state.has(state.unitAt(hex), OWES_ATTACK));
  return `the unit on ${hexName(chargers[0])} has charged, and must attack`;
}

function whyNotThere(state: State, piece: Piece, to: Hex): string | undefined {
  if (to === OFF_BOARD) return 'it has no way off the board';
  if (isImpassable(state, piece, to)) return 'that hex is closed to it';
  return entry(state, piece, to) === CLOSED ? 'that hex is taken' : undefined;
}

export function whyNoMove(state: State, piece: Piece, to: Hex): string {
  const { name } = state.battle.steps[state.step];
  if (!FREE_STEPS.includes(state.step)) return whyNotThere(state, piece, to) ?? `its ${spaced(name)} cannot end there`;
  if (!state.isOrdered(piece)) return 'it has no order';
  const order = state.orderOf(piece);
  const allowance = moveAllowance(state.profile(piece), order);
  if (allowance === 0) return 'its order allows no move';
  if (!state.has(piece, MAY_MOVE)) {
    if (state.has(piece, MOVED)) return 'it has moved already';
    return state.step === STEP.moves
      ? 'a leader has joined it, or his unit has moved'
      : 'the moves ended with the first attack';
  }
  const gap = distance(state.hexOf(piece), to);
  if (to !== OFF_BOARD && gap > allowance) return `that is ${gap} hexes away, and it moves ${allowance}`;
  return whyNotThere(state, piece, to) ?? 'pieces, terrain or a rule of this battle bar the way';
}

function whyNoShot(state: State, unit: Unit, to: Hex): string | undefined {
  const { range, side } = state.profile(unit);
  const from = state.hexOf(unit);
  if (range === 0) return 'it has no missiles, and is not next to that hex';
  if (distance(from, to) > range)
    return `that is ${distance(from, to)} hexes away, and its range is ${counted(range, 'hex', 'hexes')}`;
  if (state.orderOf(unit).shots === 0) return 'its order allows no fire';
  if (touchesUnitOf(state, opponent(side), from)) return 'it cannot fire with an enemy unit next to it';
  return hasLineOfSight(state, from, to) ? undefined : 'it has no line of sight';
}

export function whyNoAttack(state: State, unit: Unit, to: Hex): string {
  const target = state.pieceAt(to);
  if (state.battle.isLeader(unit)) return 'a leader never attacks';
  if (target === NONE || state.sideOf(target) === state.sideOf(unit)) return 'no enemy stands there';
  if (!state.isOrdered(unit)) return 'it has no order';
  if (!state.has(unit, MAY_ATTACK) && state.piece !== unit)
    return state.has(unit, MOVED) ? 'it has attacked already, or moved too far' : 'it has attacked already';
  if (isEntangled(state, unit)) return 'the ground that it entered this turn allows no attack';
  const isClose = distance(state.hexOf(unit), to) === 1;
  if (isClose && !state.orderOf(unit).fights) return 'its order allows no close combat';
  return (isClose ? undefined : whyNoShot(state, unit, to)) ?? 'the terrain or a rule of this battle forbids it';
}
