import type { Hooks } from '../battle/hooks.ts';
import type { Leader, Piece, Unit } from '../battle/profile.ts';
import { MOST_DICE } from '../board/faces.ts';
import { UNLIMITED } from '../board/terrain.ts';
import { FOOT } from '../board/types.ts';
import { MOVED } from '../state/marks.ts';
import type { State } from '../state/state.ts';
import { ATTACK, BATTLE_BACK, BONUS_ATTACK, FIRE, FIRST_STRIKE, hasRoll, type RollKind, THROW } from './kinds.ts';

// biome-ignore format: one line
function amend(hooks: Hooks['normalDice'], state: State, roller: Unit, target: Piece, kind: RollKind, dice: number): number {
  let amended = dice;
  for (let at = 0; at < hooks.length; at++) amended = hooks[at](state, roller, target, kind, amended);
  return amended;
}

function printedDice(state: State, roller: Unit, target: Piece, kind: RollKind): number {
  const profile = state.profile(roller);
  if (kind === FIRE) return state.has(roller, MOVED) ? profile.movedFireDice : profile.fireDice;
  if (hasRoll(profile.mirroredRolls, kind)) return state.profile(target).elephantDice;
  const dice =
    kind === BATTLE_BACK ? profile.backDice : kind === FIRST_STRIKE ? profile.firstStrikeDice : profile.closeDice;
  return profile.fierce && state.isFullStrength(roller) ? dice + 1 : dice;
}

function normalDice(state: State, roller: Unit, target: Piece, kind: RollKind): number {
  return amend(state.battle.hooks.normalDice, state, roller, target, kind, printedDice(state, roller, target, kind));
}

function terrainCap(state: State, roller: Unit, target: Piece, kind: RollKind): number {
  const from = state.terrainAt(state.hexOf(roller));
  const to = state.terrainAt(state.hexOf(target));
  if (kind === FIRE) return Math.min(from.fireCapOut, to.fireCapInto);
  const hillCap = from.isHill ? (state.profile(roller).is & FOOT ? 3 : 2) : to.isHill ? 2 : UNLIMITED;
  return Math.min(from.closeCap, to.closeCap, hillCap);
}

function cardDice(state: State, roller: Unit, kind: RollKind): number {
  if (kind === FIRE || kind === ATTACK) return state.orderOf(roller).extraDice;
  return kind === BONUS_ATTACK ? state.orderOf(roller).extraDiceInBonusAttack : 0;
}

/** How many dice are thrown at the target for a roll of so many. */
export function diceAt(state: State, target: Piece, dice: number): number {
  const { diceFactor } = state.profile(target);
  return diceFactor === 1 ? dice : Math.min(MOST_DICE, dice * diceFactor);
}

/** What special rules make of a roll's dice, once the ground and the card have had their say. */
function amendedDice(state: State, roller: Unit, target: Piece, kind: RollKind, dice: number): number {
  const { hooks } = state.battle;
  const withBonuses = amend(hooks.bonusDice, state, roller, target, kind, dice);
  const adjusted = amend(hooks.adjustedDice, state, roller, target, kind, withBonuses);
  return amend(hooks.finalDice, state, roller, target, kind, adjusted);
}

/** Dice for one roll, from where the two pieces stand. Bonuses go on top of the terrain cap. */
export function diceCount(state: State, roller: Unit, target: Piece, kind: RollKind): number {
  if (kind === THROW) return diceAt(state, target, 1);
  const normal = normalDice(state, roller, target, kind) - state.terrainAt(state.hexOf(roller)).dicePenalty;
  const dice = Math.max(0, Math.min(normal, terrainCap(state, roller, target, kind))) + cardDice(state, roller, kind);
  return diceAt(state, target, amendedDice(state, roller, target, kind, dice));
}

/** A unit's own dice: with the special rules, but before the ground, the card and the target's factor. */
export function diceInTheOpen(state: State, roller: Unit, target: Piece, kind: RollKind): number {
  return amendedDice(state, roller, target, kind, normalDice(state, roller, target, kind));
}

/** What a unit rolls at a leader who escapes through its hex: no terrain, and no bonus. */
export function escapeDice(state: State, unit: Unit, leader: Leader): number {
  return printedDice(state, unit, leader, ATTACK);
}
