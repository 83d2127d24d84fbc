import { CARD_NAMES } from '../board/cards.ts';
import { hexName, seenBy } from '../board/hex.ts';
import type { Side } from '../board/side.ts';
import type { State } from './state.ts';

/** An option inside the engine, with hexes as the board numbers them. */
export type Choice = number;
/** The same option as an agent sees it, with the board turned so that the acting side sits at the bottom. */
export type Action = number;

// 0 to 112 are hexes: a destination, a target, or the unit or lone leader that stands there.
/** Plus a hex: the leader there, apart from his unit. */
export const LEADER_AT = 113;
/** Plus a card. */
export const PLAY_CARD = 226;
export const DONE = 255;
export const DECLINE = 256;
export const STAND = 257;
export const EVADE = 258;
export const STRIKE_BACK = 259;
export const ADVANCE = 260;
export const LEAVE_BOARD = 261;
/** No further waypoint. */
export const DIRECT = 262;
/** Yes, to a special rule's question. */
export const ACCEPT = 263;
/** Plus a number of flags. */
export const IGNORE = 264;
export const MOST_FLAGS_IGNORED = 8;
/** Plus the number of one of the battle's special actions. */
export const SPECIAL = 273;
export const ACTION_COUNT = 288;

const BUTTON_NAMES = ['done', 'decline', 'stand', 'evade', 'battle back', 'advance', 'leave', 'direct', 'accept'];

export const playsCard = (choice: Choice) => choice >= PLAY_CARD && choice < DONE;

function turnRound(side: Side, option: number): number {
  if (option >= PLAY_CARD) return option;
  return option < LEADER_AT ? seenBy(side, option) : LEADER_AT + seenBy(side, option - LEADER_AT);
}

const TURNED = Int16Array.from({ length: 2 * ACTION_COUNT }, (_, place) => turnRound(place & 1, place >> 1));

/** Turns a choice into an action, or an action into a choice. */
export function turnedFor(side: Side, option: number): number {
  return TURNED[(option << 1) | side];
}

/** What an action is whatever the decision, as South sees the board. */
export function actionName(action: Action): string {
  if (action < LEADER_AT) return `hex ${hexName(action)}`;
  if (action < PLAY_CARD) return `leader ${hexName(action - LEADER_AT)}`;
  if (action < DONE) return `card ${CARD_NAMES[action - PLAY_CARD]}`;
  if (action < IGNORE) return BUTTON_NAMES[action - DONE];
  return action < SPECIAL ? `ignore ${action - IGNORE}` : `special ${action - SPECIAL}`;
}

/** The text of a choice in the pending decision. */
export function describeChoice(state: State, choice: Choice): string {
  const { name, verb = name, leaderVerb = `${verb} leader` } = state.battle.steps[state.step];
  if (choice < LEADER_AT) return `${verb} ${hexName(choice)}`;
  if (choice < PLAY_CARD) return `${leaderVerb} ${hexName(choice - LEADER_AT)}`;
  if (choice === ACCEPT) return verb;
  return choice < SPECIAL ? actionName(choice) : state.battle.specialActions[choice - SPECIAL].name;
}
