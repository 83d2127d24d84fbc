// What an attack is worth, by the exact odds of the roll and of the reply.
import { frozenFlagsWithstood, retreatRoom } from '../../../env/analysis/retreats.ts';
import type { Piece, Unit } from '../../../env/battle/profile.ts';
import { DIRECTIONS, neighbour } from '../../../env/board/hex.ts';
import { NONE, opponent, type Side } from '../../../env/board/side.ts';
import { ELEPHANTS } from '../../../env/board/types.ts';
import { canEvade } from '../../../env/combat/close-combat.ts';
import { diceCount } from '../../../env/combat/dice-count.ts';
import { retreatLength } from '../../../env/combat/flags.ts';
import { ATTACK, BATTLE_BACK, EVADED, FIRE, type RollKind, THROW } from '../../../env/combat/kinds.ts';
import { pressesOn } from '../../../env/combat/momentum.ts';
import { helmetChance, oddsOf } from '../../../env/combat/odds.ts';
import { planRoll } from '../../../env/combat/roll.ts';
import { kindOfAttack, targets } from '../../../env/combat/targets.ts';
import { PILUM } from '../../../env/state/marks.ts';
import type { State } from '../../../env/state/state.ts';
import { beats } from '../player.ts';
import { WEIGHTS } from './weights.ts';
import { bannersWorth, type Prices } from './worth.ts';

/** A rampage rolls two dice at each neighbour, and one face in six hits. */
const TRAMPLE_CHANCE = helmetChance(2);

/** What a unit's retreat would cost its own side in trampling, less what it would cost the enemy. */
export function rampageHarm(prices: Prices, unit: Unit): number {
  const { state } = prices;
  const { is, side } = state.profile(unit);
  if (!(is & ELEPHANTS)) return 0;
  let harm = 0;
  for (let direction = 0; direction < DIRECTIONS; direction++) {
    const piece = state.pieceAt(neighbour(side, state.hexOf(unit), direction));
    if (piece !== NONE) harm += state.sideOf(piece) === side ? prices.lossOf(piece, 1) : -prices.lossOf(piece, 1);
  }
  return TRAMPLE_CHANCE * harm;
}

/** What a roll can be expected to cost its target, in hits, in retreats that it cannot make and in a rampage. */
export function harmOf(prices: Prices, roller: Unit, target: Unit, kind: RollKind, circumstances = 0): number {
  const { state } = prices;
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
    harm += chance * prices.lossOf(target, lost);
    if (lost < blocks && (!retreats || room === 0)) holds += chance;
    if (hits < blocks && retreats) flees += chance;
  }
  prices.holds = holds;
  return harm + flees * rampageHarm(prices, target);
}

/** To the attacker, of a close combat in which the defender stands. */
export function meleeValue(prices: Prices, attacker: Unit, defender: Unit, kind: RollKind): number {
  const { state } = prices;
  const reply = Math.max(0, harmOf(prices, defender, attacker, BATTLE_BACK));
  const harm = harmOf(prices, attacker, defender, kind);
  const { holds } = prices;
  const success = WEIGHTS.drivingOff + (kind === ATTACK && pressesOn(state, attacker) ? WEIGHTS.pressingOn : 0);
  return harm + (1 - holds) * success - holds * WEIGHTS.battleBack * reply;
}

export function evasionValue(prices: Prices, attacker: Unit, defender: Unit, kind: RollKind): number {
  return harmOf(prices, attacker, defender, kind, EVADED) + WEIGHTS.forcingEvasion;
}

/** The penalty that the side escapes by bringing an enemy to battle now. */
export function owedAttackWorth(state: State, side: Side): number {
  const { attacksOwed } = state.battle;
  for (let at = 0; at < attacksOwed.length; at++)
    if (attacksOwed[at].side === side && state.counter(attacksOwed[at]) > 0)
      return bannersWorth(state, opponent(side), 1);
  return 0;
}

function pilumHarm(prices: Prices, thrower: Unit, target: Unit): number {
  const { state } = prices;
  return state.isMarked(thrower, PILUM) ? harmOf(prices, thrower, target, THROW) : 0;
}

/** The defender is taken to answer as suits it best. */
export function attackValue(prices: Prices, attacker: Unit, target: Piece, closeKind: RollKind): number {
  const { state } = prices;
  const kind = kindOfAttack(state, attacker, target, closeKind);
  if (state.battle.isLeader(target)) {
    prices.holds = 1;
    return helmetChance(diceCount(state, attacker, target, kind)) * prices.lossOf(target, 1);
  }
  if (kind === FIRE) {
    const harm = harmOf(prices, attacker, target, FIRE);
    return state.orderOf(attacker).shots * (harm + (1 - prices.holds) * WEIGHTS.drivingOff);
  }
  // Half, since a pilum that is not thrown now is thrown later.
  const pila = (pilumHarm(prices, attacker, target) - pilumHarm(prices, target, attacker)) / 2;
  const evaded = state.profile(target).evadesFrom[attacker] ? evasionValue(prices, attacker, target, kind) : Infinity;
  const fought = meleeValue(prices, attacker, target, kind) + owedAttackWorth(state, state.sideOf(attacker));
  if (!beats(fought, evaded) || !canEvade(state, target, attacker)) return pila + fought;
  prices.holds = 0;
  return pila + evaded;
}

/** The best of the first `count` of `targets`. Its target, and the chance that it holds its hex, go in `chosen`. */
export function bestAttack(
  prices: Prices,
  unit: Unit,
  count: number,
  closeKind: RollKind,
  chosen?: { target: Piece; holds: number },
): number {
  let best = -Infinity;
  for (let at = 0; at < count; at++) {
    const value = attackValue(prices, unit, targets[at], closeKind);
    if (!beats(value, best)) continue;
    best = value;
    if (!chosen) continue;
    chosen.target = targets[at];
    chosen.holds = prices.holds;
  }
  return best;
}
