// Pieces that come onto the board by an ambush.
import type { Ambush, Battle } from '../battle/battle.ts';
import { mayAttackAfter } from '../battle/order.ts';
import { perBattle } from '../battle/per-battle.ts';
import type { Leader, Piece, Unit } from '../battle/profile.ts';
import type { Card } from '../board/cards.ts';
import { hexName } from '../board/hex.ts';
import { NONE } from '../board/side.ts';
import { giveOrder } from '../play/orders.ts';
import { type Choice, LEADER_AT } from '../state/actions.ts';
import { ARRIVING, HALTED, MAY_ATTACK, MOVED } from '../state/marks.ts';
import { State } from '../state/state.ts';

/** The pieces of an ambush that have still to enter the board. */
export function stillWaiting(state: State, { pieces, waiting }: Ambush): Piece[] {
  return state.counter(waiting) > 0 ? pieces : pieces.filter((piece) => state.has(piece, ARRIVING));
}

/** The same, for all of a battle's ambushes. */
export function waitingPieces(state: State): Piece[] {
  return state.battle.ambushes.flatMap((ambush) => stillWaiting(state, ambush));
}

/** How many pieces the active side would bring on by playing the card now. */
export function calledBy(state: State, card: Card): number {
  const { ambushes } = state.battle;
  for (let at = 0; at < ambushes.length; at++)
    if (ambushes[at].answersTo(state, card)) return ambushes[at].pieces.length;
  return 0;
}

/** The ambush of the pending decision, if that is where its next unit, the frame's piece, enters. */
export function enteringAmbush(state: State): Ambush | undefined {
  const { ambushes } = state.battle;
  for (let at = 0; at < ambushes.length; at++) if (ambushes[at].step === state.step) return ambushes[at];
  return undefined;
}

/** Whether two units of a force are of one kind, so that there is no choosing between them. */
export function isAlike(state: State, unit: Unit, other: Unit): boolean {
  const [one, two] = [unit, other].map((each) => state.profile(each));
  return one.type === two.type && one.blocks === two.blocks && one.tags.join() === two.tags.join();
}

/** The leader who would come with the next unit, or NONE. */
export function nextLeader(state: State, ambush: Ambush): Leader {
  return stillWaiting(state, ambush).find((piece) => state.battle.isLeader(piece)) ?? NONE;
}

/** Puts the frame's unit on the chosen hex, ordered, and with the next leader if the choice is a leader's. */
export function putOnBoard(state: State, ambush: Ambush, choice: Choice): void {
  const unit = state.piece;
  const hex = choice % LEADER_AT;
  const profile = state.profile(unit);
  for (const piece of choice < LEADER_AT ? [unit] : [unit, nextLeader(state, ambush)]) {
    state.clear(piece, ARRIVING);
    state.bringOn(piece, hex);
    state.log?.add({ type: 'entered', piece, hex: hexName(hex) });
  }
  state.set(unit, MOVED | (state.terrainAt(hex).stops & profile.is ? HALTED : 0));
  giveOrder(state, unit, ambush.order);
  if (!mayAttackAfter(profile, ambush.order, 0)) state.clear(unit, MAY_ATTACK);
}

const trialOf = perBattle((battle: Battle) => new State(battle));

/** The position once the frame's unit has entered as chosen, before any die is rolled. The next call overwrites it. */
export function supposeEntry(state: State, ambush: Ambush, choice: Choice): State {
  const trial = trialOf(state.battle).copyFrom(state);
  putOnBoard(trial, ambush, choice);
  return trial;
}
