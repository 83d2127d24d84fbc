// What a flagged elephant does to those around it.
import type { Unit } from '../battle/profile.ts';
import { countOf } from '../board/faces.ts';
import { BACK_LEFT, BACK_RIGHT, DIRECTIONS, type Hex, neighbour } from '../board/hex.ts';
import { NONE, opponent } from '../board/side.ts';
import { readsDice, throwDice } from '../play/dice.ts';
import { counting } from '../play/throws.ts';
import { checkVictory } from '../play/victory.ts';
import type { State } from '../state/state.ts';
import { STEP, type Step } from '../state/step.ts';
import { diceAt } from './dice-count.ts';
import { checkLeader, eliminate, loseBlocks, removeBlocks, rollAtLeader } from './losses.ts';

const RAMPAGE_DICE = 2;

function around(state: State, elephant: Unit, direction: number): Hex {
  return neighbour(state.sideOf(elephant), state.hexOf(elephant), direction);
}

/**
 * Settles the hexes around an elephant in the order that the player who rolled the flags picks.
 * The frame holds the elephant, the roller, and in its count the directions still to do, a bit each.
 */
function hexByHex(name: string, verb: string, settle: (state: State, hex: Hex, elephant: Unit) => void): Step {
  return {
    name,
    verb,
    run(state) {
      if (state.count === 0) return state.pop();
      state.chooser = state.sideOf(state.target);
      for (let direction = 0; direction < DIRECTIONS; direction++)
        if ((state.count >> direction) & 1) state.offer(around(state, state.piece, direction));
    },
    choose(state, hex) {
      for (let direction = 0; direction < DIRECTIONS; direction++)
        if (around(state, state.piece, direction) === hex) state.count &= ~(1 << direction);
      settle(state, hex, state.piece);
    },
  };
}

export function beginRampage(state: State, elephant: Unit, roller: Unit): void {
  let directions = 0;
  for (let direction = 0; direction < DIRECTIONS; direction++)
    if (!state.isEmpty(around(state, elephant, direction))) directions |= 1 << direction;
  state.push(STEP.rampage, elephant, roller, 0, directions);
}

export const rampage = hexByHex('rampage', 'trample', (state, hex, elephant) => {
  const piece = state.pieceAt(hex);
  if (state.battle.isLeader(piece)) return rollAtLeader(state, piece, RAMPAGE_DICE, 'rampage', elephant);
  const { colour } = state.profile(piece);
  const reading = readsDice(state) && counting(1 << colour, state.blocks(piece));
  const thrown = throwDice(state, diceAt(state, piece, RAMPAGE_DICE), reading, 'rampage', piece, elephant);
  loseBlocks(state, piece, countOf(thrown, colour), 'rampage');
});

/** A friendly lone leader is never crushed. */
function isInTheWay(state: State, elephant: Unit, direction: number): boolean {
  const hex = around(state, elephant, direction);
  return state.unitAt(hex) !== NONE || state.hasPieceOf(opponent(state.sideOf(elephant)), hex);
}

export function hasPiecesBehind(state: State, elephant: Unit): boolean {
  return isInTheWay(state, elephant, BACK_LEFT) || isInTheWay(state, elephant, BACK_RIGHT);
}

/** All the losses come at once; the leaders' checks follow. */
export function crush(state: State, elephant: Unit, blocks: number, roller: Unit): void {
  let leadersToCheck = 0;
  for (let direction = BACK_LEFT; direction <= BACK_RIGHT; direction++) {
    if (!isInTheWay(state, elephant, direction)) continue;
    const hex = around(state, elephant, direction);
    const piece = state.pieceAt(hex);
    if (state.battle.isLeader(piece)) eliminate(state, piece, hex, 'crush', elephant);
    else removeBlocks(state, piece, blocks, 'crush', elephant);
    if (state.leaderAt(hex) !== NONE) leadersToCheck |= 1 << direction;
  }
  if (!checkVictory(state)) state.push(STEP.crushChecks, elephant, roller, 0, leadersToCheck);
}

export const crushChecks = hexByHex('crush', 'check', (state, hex) => checkLeader(state, state.leaderAt(hex)));
