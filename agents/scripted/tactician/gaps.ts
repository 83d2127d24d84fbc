// How far each hex is from the enemy. Many pieces try the same hexes, so each is measured once a decision.
import { distance, HEX_COUNT, type Hex } from '../../../env/board/hex.ts';
import { opponent } from '../../../env/board/side.ts';
import type { State } from '../../../env/state/state.ts';
import { FAR, walksOf } from '../ground.ts';

const UNMEASURED = -1;
const walks = new Int8Array(HEX_COUNT);
const flights = new Int8Array(HEX_COUNT);
const hunts = new Int8Array(HEX_COUNT);

export function forgetGaps(): void {
  walks.fill(UNMEASURED);
}

function measure(state: State, hex: Hex): void {
  const { firstPiece, firstLeader, endPiece } = state.battle;
  const enemy = opponent(state.chooser);
  const steps = walksOf(state.battle);
  let walk = FAR;
  let flight = FAR;
  let hunt = FAR;
  for (let piece = firstPiece[enemy]; piece < endPiece[enemy]; piece++) {
    flight = Math.min(flight, distance(hex, state.hexOf(piece)));
    if (piece >= firstLeader[enemy]) continue;
    const way = steps[(hex << 7) | state.hexOf(piece)];
    walk = Math.min(walk, way);
    if (state.blocks(piece) === 1) hunt = Math.min(hunt, way);
  }
  walks[hex] = walk;
  flights[hex] = flight;
  hunts[hex] = hunt;
}

/** On foot, to the nearest enemy unit. */
export function walkToEnemy(state: State, hex: Hex): number {
  if (walks[hex] === UNMEASURED) measure(state, hex);
  return walks[hex];
}

/** On foot, to the nearest enemy unit that has one block. */
export function walkToPrey(state: State, hex: Hex): number {
  if (walks[hex] === UNMEASURED) measure(state, hex);
  return hunts[hex];
}

/** In a straight line, to the nearest enemy piece. */
export function rangeToEnemy(state: State, hex: Hex): number {
  if (walks[hex] === UNMEASURED) measure(state, hex);
  return flights[hex];
}
