// What the enemy could do next to a piece where it stands.
import { friendsAround, frozenAttackMove } from '../../../env/analysis/distances.ts';
import { chanceToHold } from '../../../env/analysis/harm.ts';
import { ATTACKING, CHASING, FIRING, HAMPERED, LED, REPLYING } from '../../../env/analysis/matchups.ts';
import { frozenFlagsWithstood, retreatRoom } from '../../../env/analysis/retreats.ts';
import { anyOf } from '../../../env/battle/hooks.ts';
import type { Piece, Unit } from '../../../env/battle/profile.ts';
import { DIRECTIONS, distance, type Hex, neighbour } from '../../../env/board/hex.ts';
import { NONE, opponent, type Side, SOUTH } from '../../../env/board/side.ts';
import { UNLIMITED } from '../../../env/board/terrain.ts';
import { retreatLength } from '../../../env/combat/flags.ts';
import { ATTACK } from '../../../env/combat/kinds.ts';
import { helmetChance, type Odds } from '../../../env/combat/odds.ts';
import { helmetLimit } from '../../../env/combat/support.ts';
import { hasLineOfSight } from '../../../env/combat/targets.ts';
import { isImpassable } from '../../../env/motion/ground.ts';
import { HELD, MAY_ATTACK } from '../../../env/state/marks.ts';
import type { State } from '../../../env/state/state.ts';
import type { Assessment } from './assessment.ts';
import { PATIENT_TURNS, WEIGHTS } from './weights.ts';

/** An enemy unit that is free to act. */
export class Foe {
  unit: Unit = 0;
  hex: Hex = 0;
  /** How far it moves and still attacks, its range, and the greatest distance at which it is any threat. */
  reach = 0;
  range = 0;
  horizon = 0;
  led = 0;
  /** The units of ours that it touches. */
  contacts = 0;
  /** It is the enemy's turn, and this unit has an attack to come. */
  isPoised = false;
}

/** Lists in `foes` the enemies of the side, and returns how many there are. */
export function scoutFoes(state: State, side: Side, foes: Foe[]): number {
  const { firstPiece, firstLeader, hooks } = state.battle;
  let count = 0;
  for (let unit = firstPiece[opponent(side)]; unit < firstLeader[opponent(side)]; unit++) {
    if (!state.isOnBoard(unit) || state.isMarked(unit, HELD) || anyOf(hooks.barsOrder, state, unit)) continue;
    const { range } = state.profile(unit);
    const foe = foes[count++];
    foe.unit = unit;
    foe.hex = state.hexOf(unit);
    foe.reach = frozenAttackMove(state.profile(unit));
    foe.range = range;
    foe.horizon = Math.max(foe.reach + 2, range + 1);
    foe.led = helmetLimit(state, unit) > 0 ? LED : 0;
    foe.contacts = friendsAround(state, side, foe.hex, NONE);
    foe.isPoised = state.has(unit, MAY_ATTACK);
  }
  return count;
}

/** The foe's walk to an empty hex from which it could attack this one. None is shorter than the gap less one. */
function stepsToContact({ state, walks }: Assessment, foe: Foe, hex: Hex, gap: number): number {
  let fewest = UNLIMITED;
  for (let direction = 0; direction < DIRECTIONS && fewest >= gap; direction++) {
    const next = neighbour(SOUTH, hex, direction);
    const steps = walks[(foe.hex << 7) | next];
    if (steps < fewest && state.isEmpty(next) && !isImpassable(state, foe.unit, next)) fewest = steps;
  }
  return fewest;
}

/** How likely the foe is to attack the hex in close combat. */
function chanceOfAttack(assessment: Assessment, foe: Foe, hex: Hex, gap: number): number {
  if (gap === 1) return WEIGHTS.threatInContact;
  if (gap > foe.reach + 2) return 0;
  const steps = stepsToContact(assessment, foe, hex, gap);
  return steps <= foe.reach ? WEIGHTS.threatInReach : steps === foe.reach + 1 ? WEIGHTS.threatBeyondReach : 0;
}

/** Notes how the unit under threat stands. */
function takeFooting({ state, footing }: Assessment, unit: Unit, foe: Unit): void {
  const { closeCap, isHill } = state.terrainAt(state.hexOf(unit));
  const twoFlags = retreatLength(state, unit, unit, 2);
  footing.ignored = frozenFlagsWithstood(state, unit, foe, ATTACK);
  footing.room = retreatRoom(state, unit, twoFlags);
  footing.shortByOne = Math.max(0, retreatLength(state, unit, unit, 1) - footing.room);
  footing.shortByTwo = twoFlags - footing.room;
  footing.led = helmetLimit(state, unit) > 0 ? LED : 0;
  footing.hamperedReply = closeCap < UNLIMITED ? HAMPERED : 0;
  footing.hampered = isHill ? HAMPERED : footing.hamperedReply;
}

function rollHarm(assessment: Assessment, odds: Odds, unit: Unit): number {
  const { state, footing } = assessment;
  const harm = assessment.hitHarm(odds, unit);
  if (footing.shortByTwo === 0) return harm;
  const twoFlags = odds.flagsAtLeast[footing.ignored + 2];
  const oneFlag = odds.flagsAtLeast[footing.ignored + 1] - twoFlags;
  const cornered =
    oneFlag * assessment.lossOf(unit, footing.shortByOne) + twoFlags * assessment.lossOf(unit, footing.shortByTwo);
  return harm + (1 - odds.hitsAtLeast[state.blocks(unit)]) * cornered;
}

function closeThreat(assessment: Assessment, foe: Foe, unit: Unit, gap: number): number {
  const { state, footing, matchups } = assessment;
  const isBogged = gap === 1 && state.terrainAt(foe.hex).closeCap < UNLIMITED ? HAMPERED : 0;
  const odds = matchups.odds(foe.unit, unit, ATTACKING | foe.led | footing.hampered | isBogged);
  const holds = chanceToHold(odds, state.blocks(unit), footing.ignored);
  const reply = matchups.odds(unit, foe.unit, REPLYING | footing.led | footing.hamperedReply | isBogged);
  const fought = rollHarm(assessment, odds, unit) - WEIGHTS.deterrence * holds * assessment.hitHarm(reply, foe.unit);
  if (footing.room === 0 || !state.profile(unit).evadesFrom[foe.unit]) return fought;
  return Math.min(fought, assessment.hitHarm(matchups.odds(foe.unit, unit, CHASING | footing.hampered), unit));
}

function fireThreat(assessment: Assessment, foe: Foe, unit: Unit, gap: number): number {
  const { state } = assessment;
  const hex = state.hexOf(unit);
  const staysPut = gap <= foe.range && state.terrainAt(hex).fireCapInto > 1 && hasLineOfSight(state, foe.hex, hex);
  return rollHarm(assessment, assessment.matchups.odds(foe.unit, unit, FIRING | (staysPut ? 0 : HAMPERED)), unit);
}

/** A foe that touches other units shares its attention by what each attack promises. */
function undistracted(threat: number, others: number): number {
  return threat <= 0 ? 0 : (threat * threat) / (threat + WEIGHTS.distraction * others);
}

function caution(state: State): number {
  return state.turn <= PATIENT_TURNS ? 1 : (PATIENT_TURNS / state.turn) ** 2;
}

/**
 * The loss that the unit can expect. `home` is where it stood when the foes were scouted.
 * Its own attack will first cut the threat from `target` to the share given.
 */
export function dangerTo(assessment: Assessment, unit: Unit, home: Hex, target: Piece, threatLeft: number): number {
  const { state, foes, foeCount } = assessment;
  const hex = state.hexOf(unit);
  const isOwnTurn = state.active === state.sideOf(unit);
  let hasFooting = false;
  let worst = 0;
  let total = 0;
  for (let at = 0; at < foeCount; at++) {
    const foe = foes[at];
    const gap = distance(foe.hex, hex);
    if (gap > foe.horizon) continue;
    let chance = chanceOfAttack(assessment, foe, hex, gap);
    const mayFire = foe.range > 0 && foe.contacts === 0 && gap > 1 && gap <= foe.range + 1;
    if (chance === 0 && !mayFire) continue;
    if (!hasFooting) takeFooting(assessment, unit, foe.unit);
    hasFooting = true;
    if (!isOwnTurn) chance = foe.isPoised && gap === 1 ? WEIGHTS.threatNow : chance * WEIGHTS.threatLater;
    const others = foe.contacts - (distance(foe.hex, home) === 1 ? 1 : 0);
    const close = chance === 0 ? 0 : chance * undistracted(closeThreat(assessment, foe, unit, gap), others);
    const fire = mayFire ? WEIGHTS.threatOfFire * fireThreat(assessment, foe, unit, gap) : 0;
    const threat = Math.max(close, fire) * (foe.unit === target ? threatLeft : 1);
    total += threat;
    worst = Math.max(worst, threat);
  }
  return caution(state) * (worst + WEIGHTS.furtherThreats * (total - worst));
}

/** The chance that a lone leader on this hex is caught. */
export function dangerToLeader(assessment: Assessment, hex: Hex): number {
  const { state, foes, foeCount } = assessment;
  let safety = 1;
  for (let at = 0; at < foeCount; at++) {
    const foe = foes[at];
    const gap = distance(foe.hex, hex);
    if (gap > foe.horizon) continue;
    const close = chanceOfAttack(assessment, foe, hex, gap) * helmetChance(state.profile(foe.unit).closeDice);
    safety *= 1 - Math.max(close, foe.range > 0 ? WEIGHTS.threatOfFire * helmetChance(1) : 0);
  }
  return 1 - safety;
}
