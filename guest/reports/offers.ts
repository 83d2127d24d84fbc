// The player's options, as the reports that a table would give of them.
import type { Ambush } from '../../env/battle/battle.ts';
import type { Piece } from '../../env/battle/profile.ts';
import { CARD_NAMES } from '../../env/board/cards.ts';
import { HEX_COUNT, hexName } from '../../env/board/hex.ts';
import type { UnitType } from '../../env/board/types.ts';
import { enteringAmbush, isAlike } from '../../env/motion/entries.ts';
import { chosenPiece } from '../../env/play/orders.ts';
import {
  ACCEPT,
  ADVANCE,
  type Choice,
  DECLINE,
  describeChoice,
  LEADER_AT,
  LEAVE_BOARD,
  PLAY_CARD,
  playsCard,
} from '../../env/state/actions.ts';
import type { State } from '../../env/state/state.ts';
import { STEP } from '../../env/state/step.ts';
import type { Report } from '../protocol/messages.ts';
import { optionsOf, withChoice, withOrder } from '../turn/script.ts';
import { Stop } from '../turn/stop.ts';

export interface Offer {
  report: Report;
  /** The choice, and the decision in which it is made. */
  choice: Choice;
  stop: Stop;
}

function moveReport(state: State, to: Choice): Report {
  const move = { type: 'move', from: hexName(state.hexOf(state.piece)), to: hexName(to) } as const;
  return state.battle.isLeader(state.piece) ? { ...move, leader: true } : move;
}

/** It names the unit's id only if the force has units of that type that differ. */
function entryReport(state: State, { pieces }: Ambush, choice: Choice): Report {
  const { piece: id } = state;
  const { type } = state.profile(id);
  const hasRival = pieces.some((piece) => state.profile(piece).type === type && !isAlike(state, piece, id));
  const hex = hexName(choice % LEADER_AT);
  return {
    type: 'enter',
    hex,
    unit: type as UnitType,
    ...(hasRival && { id }),
    ...(choice >= LEADER_AT && { leader: true }),
  };
}

export function reportOf(state: State, choice: Choice): Report {
  const { name, verb, route } = state.battle.steps[state.step];
  if (playsCard(choice)) return { type: 'card', card: CARD_NAMES[choice - PLAY_CARD] };
  const ambush = choice < PLAY_CARD && enteringAmbush(state);
  if (ambush) return entryReport(state, ambush, choice);
  if (choice === ADVANCE) return moveReport(state, state.detail);
  if (choice === LEAVE_BOARD || (choice < HEX_COUNT && (route || state.step === STEP.extraHex)))
    return moveReport(state, choice);
  if (choice < HEX_COUNT && state.step === STEP.rally) return { type: 'rally', hex: hexName(choice) };
  if (choice < HEX_COUNT && verb === 'attack') {
    const attack = { type: 'attack', from: hexName(state.hexOf(state.piece)), to: hexName(choice) } as const;
    return name === 'volley' ? { ...attack, volley: true } : attack;
  }
  return { type: 'choice', choice: describeChoice(state, choice) };
}

export function isSelection(state: State, choice: Choice): boolean {
  return choice < PLAY_CARD && state.battle.steps[state.step].verb === 'select';
}

/** What a piece can do once it is picked. Any question on the way is answered by the deed. */
function deedsAt(stop: Stop): Offer[] {
  if (stop.need !== 'player') return [];
  return optionsOf(stop.state).flatMap((choice) =>
    choice === ACCEPT || choice === DECLINE
      ? deedsAt(new Stop(withChoice(stop.script, choice)))
      : { report: reportOf(stop.state, choice), choice, stop },
  );
}

/** A table does not show a piece being picked, only what it does. `only` spares the work for all other pieces. */
export function offersAt(stop: Stop, only?: Piece): Offer[] {
  const { state, script, inferred } = stop;
  if (stop.need !== 'player') return [];
  return optionsOf(state).flatMap((choice) => {
    if (!isSelection(state, choice)) return { report: reportOf(state, choice), choice, stop };
    const piece = chosenPiece(state, choice);
    if (piece !== (only ?? piece)) return [];
    // An order that was only a guess is now a fact.
    return deedsAt(new Stop(withChoice(inferred?.includes(piece) ? withOrder(script, piece) : script, choice)));
  });
}
