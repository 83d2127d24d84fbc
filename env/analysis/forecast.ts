// The odds of an attack, as a person would want them before it is made or answered.
import { hexNamed, type Piece, type Unit } from '../battle/profile.ts';
import { FACE_NAMES, type FaceName } from '../board/faces.ts';
import { UNLIMITED } from '../board/terrain.ts';
import { canEvade } from '../combat/close-combat.ts';
import { diceAt, diceCount } from '../combat/dice-count.ts';
import {
  ATTACK,
  BATTLE_BACK,
  BONUS_ATTACK,
  EVADED,
  isClose,
  ROLL_NAMES,
  type RollKind,
  type RollName,
  THROW,
} from '../combat/kinds.ts';
import { helmetChance, oddsOf } from '../combat/odds.ts';
import { planRoll, type Roll } from '../combat/roll.ts';
import { kindOfAttack } from '../combat/targets.ts';
import type { View } from '../game/view.ts';
import { explainRules } from '../rules/explain.ts';
import type { State } from '../state/state.ts';
import { STEP } from '../state/step.ts';

/** One roll's exact chances, from the dice alone: before any parry, and before a blocked retreat costs blocks. */
export interface Chances {
  dice: number;
  /** The faces that can hit. */
  faces: FaceName[];
  /** Of at least one hit, of hits enough to eliminate the target, and of at least one flag. */
  hit: number;
  eliminate: number;
  flag: number;
  /** The blocks that the target can expect to lose. */
  blocks: number;
}

export interface Forecast {
  kind: RollName;
  roll: Chances;
  /** The roll if the target evades, when it can. */
  evaded?: Chances;
  /** The target's battle back, were it to hold its hex at its present strength. */
  reply?: Chances;
}

function facesOf({ colour, swordsHit, swordsIgnored, helmetLimit }: Roll): FaceName[] {
  const faces: FaceName[] = [FACE_NAMES[colour]];
  if (swordsHit && swordsIgnored < UNLIMITED) faces.push('sword');
  if (helmetLimit > 0) faces.push('helmet');
  return faces;
}

function chancesOf(state: State, roll: Roll): Chances {
  const { hitsAtLeast, flagsAtLeast, expectedLoss } = oddsOf(roll);
  const blocks = state.blocks(roll.target);
  return {
    dice: roll.dice,
    faces: facesOf(roll),
    hit: hitsAtLeast[1],
    eliminate: hitsAtLeast[blocks],
    flag: flagsAtLeast[1],
    blocks: expectedLoss[blocks],
  };
}

function kindOf(state: State, attacker: Unit, target: Piece): RollKind {
  if (state.step === STEP.respond) return state.kind;
  if (state.step === STEP.bonusAttack) return BONUS_ATTACK;
  if (state.battle.steps[state.step].name === 'volley') return THROW;
  return kindOfAttack(state, attacker, target, ATTACK);
}

function volleyDice({ battle, step }: State): number {
  const rule = explainRules(battle.scenario).find(({ label }) => label === battle.steps[step].rule);
  return rule?.terms.find(({ name }) => name === 'dice')?.value as number;
}

/** For a decision that offers `attack HEX`, or that answers an attack on that hex. It reads only what is public. */
export function forecast({ state }: View, hex: string): Forecast {
  const attacker = state.piece;
  const target = state.pieceAt(hexNamed(hex));
  const kind = kindOf(state, attacker, target);
  if (state.battle.isLeader(target)) {
    const dice = diceCount(state, attacker, target, kind);
    const hit = helmetChance(dice);
    return { kind: ROLL_NAMES[kind], roll: { dice, faces: ['helmet'], hit, eliminate: hit, flag: 0, blocks: hit } };
  }
  const dice = kind === THROW ? diceAt(state, target, volleyDice(state)) : diceCount(state, attacker, target, kind);
  const roll = chancesOf(state, Object.assign(planRoll(state, attacker, target, kind), { dice }));
  if (!isClose(kind)) return { kind: ROLL_NAMES[kind], roll };
  const evaded = canEvade(state, target, attacker)
    ? chancesOf(state, planRoll(state, attacker, target, kind, EVADED))
    : undefined;
  return {
    kind: ROLL_NAMES[kind],
    roll,
    evaded,
    reply: chancesOf(state, planRoll(state, target, attacker, BATTLE_BACK)),
  };
}
