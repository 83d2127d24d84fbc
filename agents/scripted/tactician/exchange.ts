// What an attack is worth, by the exact odds of the roll and of the reply.
import type { Piece, Unit } from '../../../env/battle/profile.ts';
import { BACK_LEFT, BACK_RIGHT, DIRECTIONS, neighbour, rankOf } from '../../../env/board/hex.ts';
import { NONE, opponent, type Side } from '../../../env/board/side.ts';
import { ELEPHANTS } from '../../../env/board/types.ts';
import { canEvade } from '../../../env/combat/close-combat.ts';
import { diceCount } from '../../../env/combat/dice-count.ts';
import { retreatLength } from '../../../env/combat/flags.ts';
import { ATTACK, BATTLE_BACK, EVADED, FIRE, type RollKind, THROW } from '../../../env/combat/kinds.ts';
import { pressesOn } from '../../../env/combat/momentum.ts';
import { helmetChance, oddsOf } from '../../../env/combat/odds.ts';
import { planRoll } from '../../../env/combat/roll.ts';
import { frozenFlagsWithstood } from '../../../env/combat/support.ts';
import { kindOfAttack, targets } from '../../../env/combat/targets.ts';
import { searchRetreats, shortfall } from '../../../env/motion/escape-routes.ts';
import { entry, OPEN } from '../../../env/motion/ground.ts';
import { routes } from '../../../env/motion/routes.ts';
import { PILUM } from '../../../env/state/marks.ts';
import type { State } from '../../../env/state/state.ts';
import { beats } from '../player.ts';
import { WEIGHTS } from './weights.ts';
import { bannersWorth, lossOf } from './worth.ts';

/** Whether taking the first open rear hex each time gets the unit so far. It usually does, which saves a search. */
function hasClearRun(state: State, unit: Unit, length: number): boolean {
  const side = state.sideOf(unit);
  let hex = state.hexOf(unit);
  for (let step = 0; step < length; step++) {
    const left = neighbour(side, hex, BACK_LEFT);
    hex = entry(state, unit, left) === OPEN ? left : neighbour(side, hex, BACK_RIGHT);
    if (hex !== left && entry(state, unit, hex) !== OPEN) return false;
  }
  return true;
}

/** How many hexes of a retreat of this length the unit could make. */
export function retreatRoom(state: State, unit: Unit, length: number): number {
  const { side, freeRetreat } = state.profile(unit);
  const most = freeRetreat ? length : Math.min(length, rankOf(side, state.hexOf(unit)));
  if (hasClearRun(state, unit, most)) return most;
  searchRetreats(state, unit, length);
  return routes.endCount === 0 ? 0 : length - shortfall(routes.ends[0], length);
}

/** A rampage rolls two dice at each neighbour, and one face in six hits. */
const TRAMPLE_CHANCE = helmetChance(2);

/** What a unit's retreat would cost its own side in trampling, less what it would cost the enemy. */
export function rampageHarm(state: State, unit: Unit): number {
  const { is, side } = state.profile(unit);
  if (!(is & ELEPHANTS)) return 0;
  let harm = 0;
  for (let direction = 0; direction < DIRECTIONS; direction++) {
    const piece = state.pieceAt(neighbour(side, state.hexOf(unit), direction));
    if (piece !== NONE) harm += state.sideOf(piece) === side ? lossOf(state, piece, 1) : -lossOf(state, piece, 1);
  }
  return TRAMPLE_CHANCE * harm;
}

/** The last roll weighed: the chance that its target is then still in its hex. */
export const lastRoll = { holds: 0.5 };

/** What a roll can be expected to cost its target, in hits, in retreats that it cannot make and in a rampage. */
export function harmOf(state: State, roller: Unit, target: Unit, kind: RollKind, circumstances = 0): number {
  const roll = planRoll(state, roller, target, kind, circumstances);
  const { outcomes, flagsAtLeast } = oddsOf(roll);
  const blocks = state.blocks(target);
  const ignored = roll.flagsCount ? frozenFlagsWithstood(state, target, roller, kind) : 0;
  const mayRetreat = flagsAtLeast[ignored + 1] > 0;
  // Room is looked for as far as two flags go, and more is assumed if there is that much.
  const twoFlags = retreatLength(state, target, roller, 2);
  const room = mayRetreat ? retreatRoom(state, target, twoFlags) : 0;
  let harm = 0;
  let holds = 0;
  let flees = 0;
  for (let at = 0; at < outcomes.length; at++) {
    const { hits, flags, chance } = outcomes[at];
    const retreats = flags > ignored;
    const short = retreats && room < twoFlags ? retreatLength(state, target, roller, flags - ignored) - room : 0;
    const lost = hits + Math.max(0, short);
    harm += chance * lossOf(state, target, lost);
    if (lost < blocks && (!retreats || room === 0)) holds += chance;
    if (hits < blocks && retreats) flees += chance;
  }
  lastRoll.holds = holds;
  return harm + flees * rampageHarm(state, target);
}

/** To the attacker, of a close combat in which the defender stands. */
export function meleeValue(state: State, attacker: Unit, defender: Unit, kind: RollKind): number {
  const reply = Math.max(0, harmOf(state, defender, attacker, BATTLE_BACK));
  const harm = harmOf(state, attacker, defender, kind);
  const { holds } = lastRoll;
  const success = WEIGHTS.drivingOff + (kind === ATTACK && pressesOn(state, attacker) ? WEIGHTS.pressingOn : 0);
  return harm + (1 - holds) * success - holds * WEIGHTS.battleBack * reply;
}

export function evasionValue(state: State, attacker: Unit, defender: Unit, kind: RollKind): number {
  return harmOf(state, attacker, defender, kind, EVADED) + WEIGHTS.forcingEvasion;
}

/** The penalty that the side escapes by bringing an enemy to battle now. */
export function owedAttackWorth(state: State, side: Side): number {
  const { attacksOwed } = state.battle;
  for (let at = 0; at < attacksOwed.length; at++)
    if (attacksOwed[at].side === side && state.counter(attacksOwed[at]) > 0)
      return bannersWorth(state, opponent(side), 1);
  return 0;
}

function pilumHarm(state: State, thrower: Unit, target: Unit): number {
  return state.isMarked(thrower, PILUM) ? harmOf(state, thrower, target, THROW) : 0;
}

/** The defender is taken to answer as suits it best. Leaves in `lastRoll` the chance that it holds its hex. */
export function attackValue(state: State, attacker: Unit, target: Piece, closeKind: RollKind): number {
  const kind = kindOfAttack(state, attacker, target, closeKind);
  if (state.battle.isLeader(target)) {
    lastRoll.holds = 1;
    return helmetChance(diceCount(state, attacker, target, kind)) * lossOf(state, target, 1);
  }
  if (kind === FIRE) {
    const harm = harmOf(state, attacker, target, FIRE);
    return state.orderOf(attacker).shots * (harm + (1 - lastRoll.holds) * WEIGHTS.drivingOff);
  }
  // Half, since a pilum that is not thrown now is thrown later.
  const pila = (pilumHarm(state, attacker, target) - pilumHarm(state, target, attacker)) / 2;
  const evaded = state.profile(target).evadesFrom[attacker] ? evasionValue(state, attacker, target, kind) : Infinity;
  const fought = meleeValue(state, attacker, target, kind) + owedAttackWorth(state, state.sideOf(attacker));
  if (!beats(fought, evaded) || !canEvade(state, target, attacker)) return pila + fought;
  lastRoll.holds = 0;
  return pila + evaded;
}

/** The target that `bestAttack` chose, or NONE, and the chance that it holds its hex. */
export const lastAttack = { target: NONE, holds: 0.5 };

/** The best of the first `count` of `targets`. */
export function bestAttack(state: State, unit: Unit, count: number, closeKind: RollKind): number {
  let best = -Infinity;
  lastAttack.target = NONE;
  for (let at = 0; at < count; at++) {
    const value = attackValue(state, unit, targets[at], closeKind);
    if (!beats(value, best)) continue;
    best = value;
    lastAttack.target = targets[at];
    lastAttack.holds = lastRoll.holds;
  }
  return best;
}
