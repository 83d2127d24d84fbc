import type { Card } from '../board/cards.ts';
import type { Hex } from '../board/hex.ts';
import type { Side } from '../board/side.ts';
import type { RollKind } from '../combat/kinds.ts';
import type { Roll } from '../combat/roll.ts';
import type { Journey } from '../state/events.ts';
import type { State } from '../state/state.ts';
import type { Piece, Unit } from './profile.ts';

type DiceHook = (state: State, roller: Unit, target: Piece, kind: RollKind, dice: number) => number;

/** A hex of a unit's path in which a rule may end the journey. */
export interface Obstacle {
  /** Its place in the path. */
  place: number;
  /** Is called once the unit is there, may roll dice and push steps, and tells whether the unit goes no further. */
  halts?(): boolean;
}

/**
 * Where special rules join in. The questions are also asked about moves that are only being considered,
 * so they must not change the state. The notices may change it, and may push steps.
 */
export class Hooks {
  // Questions: one yes is enough.
  /** The piece cannot be ordered by a card. */
  readonly barsOrder: ((state: State, piece: Piece) => boolean)[] = [];
  /** The piece cannot be ordered, and does not count when a card asks what its side has. */
  readonly hidesFromCards: ((state: State, piece: Piece) => boolean)[] = [];
  /** Asked with NONE for playing no card at all. */
  readonly barsCard: ((state: State, card: Card) => boolean)[] = [];
  /** The unit makes no ordered move and no advance. */
  readonly immobilises: ((state: State, unit: Unit) => boolean)[] = [];
  /** The hex is impassable to the piece. */
  readonly closesHex: ((state: State, piece: Piece, hex: Hex) => boolean)[] = [];
  /** An ordered move may not end there. */
  readonly barsDestination: ((state: State, piece: Piece, hex: Hex) => boolean)[] = [];
  /** Entering the hex has an effect, so paths through it are offered apart from others. */
  readonly isWaypoint: ((state: State, piece: Piece, hex: Hex) => boolean)[] = [];
  readonly barsAttack: ((state: State, unit: Unit, from: Hex, to: Hex, kind: RollKind) => boolean)[] = [];
  readonly barsEvasion: ((state: State, unit: Unit) => boolean)[] = [];
  readonly givesNoSupport: ((state: State, unit: Unit) => boolean)[] = [];
  /** The side does not win by banners yet. */
  readonly barsVictory: ((state: State, side: Side) => boolean)[] = [];

  // Questions: each changes the answer so far.
  /** Before terrain. */
  readonly normalDice: DiceHook[] = [];
  /** After terrain and the card, in this order. */
  readonly bonusDice: DiceHook[] = [];
  readonly adjustedDice: DiceHook[] = [];
  readonly finalDice: DiceHook[] = [];
  /** May change what the faces of a roll at a unit do. */
  readonly scoring: ((state: State, roll: Roll) => void)[] = [];
  /** The hexes for each flag. */
  readonly retreatDistance: ((state: State, unit: Unit, hexes: number) => number)[] = [];
  readonly bannerValue: ((state: State, piece: Piece, banners: number) => number)[] = [];

  /** Asked as a unit sets out on a path that has a waypoint. */
  readonly obstacle: ((state: State, unit: Unit, path: Hex[], how: Journey) => Obstacle | undefined)[] = [];

  // Notices.
  readonly setUp: ((state: State) => void)[] = [];
  /** Before the phases and the card. */
  readonly turnStarted: ((state: State) => void)[] = [];
  /** Before anyone draws. */
  readonly turnEnded: ((state: State) => void)[] = [];
  /** The step that carries the card out is on top of the stack. */
  readonly cardPlayed: ((state: State, card: Card) => void)[] = [];
  /** Automatic orders are given, and any step that asks for orders is on top of the stack. */
  readonly ordersOpened: ((state: State, card: Card) => void)[] = [];
  /** A unit entered a waypoint. */
  readonly entered: ((state: State, unit: Unit, hex: Hex) => void)[] = [];
  /** A piece came to the end of its path alive. */
  readonly stopped: ((state: State, piece: Piece, how: Journey) => void)[] = [];
  /** The same, but after a cavalry's advance only once it is known that no extra hex follows. */
  readonly settled: ((state: State, piece: Piece, how: Journey) => void)[] = [];
  /** A piece is no longer in the hex where it stood: it moved, ran, fell or left the board. */
  readonly vacated: ((state: State, piece: Piece) => void)[] = [];
  /** Before the defender responds. */
  readonly closeCombatDeclared: ((state: State, attacker: Unit, defender: Unit) => void)[] = [];
  /** A declared close combat was not evaded. */
  readonly engaged: ((state: State, attacker: Unit, defender: Unit) => void)[] = [];
  /** The dice are on the table, and the step that applies them is on top of the stack. */
  readonly thrown: ((state: State, roll: Roll) => void)[] = [];
  /** After the piece has left the board and its banners are given. */
  readonly eliminated: ((state: State, piece: Piece) => void)[] = [];
  /** The banners have been counted, and nobody has won. */
  readonly bannersCounted: ((state: State) => void)[] = [];
  /** A piece has gone off the board without being eliminated. */
  readonly left: ((state: State, piece: Piece) => void)[] = [];
}

type Hook<Answer> = (state: State, first: number, second: number, third: number, fourth: number) => Answer;

/** Whether any hook says yes. The test of length comes first, so that a battle pays only for its own rules. */
export function anyOf(hooks: Hook<boolean>[], state: State, first: number, second = 0, third = 0, fourth = 0): boolean {
  return hooks.length > 0 && askEach(hooks, state, first, second, third, fourth);
}

function askEach(hooks: Hook<boolean>[], state: State, first: number, second: number, third: number, fourth: number) {
  for (let at = 0; at < hooks.length; at++) if (hooks[at](state, first, second, third, fourth)) return true;
  return false;
}

export function notify<First, Second>(
  hooks: ((state: State, first: First, second: Second) => void)[],
  state: State,
  first?: First,
  second?: Second,
): void {
  for (let at = 0; at < hooks.length; at++) hooks[at](state, first as First, second as Second);
}
