import { NORTH, SIDE_NAMES, type SideName, SOUTH } from '../../env/board/side.ts';
import { RAMPAGING } from '../../env/state/marks.ts';
import type { State } from '../../env/state/state.ts';
import type { Observer } from './study.ts';

/** An elephant goes in the first class that fits. */
export const FATES = ['panicked', 'killed', 'rampaging', 'veered', 'other'] as const;
export type Fate = (typeof FATES)[number];

const PANIC_ROLL = 1;
const VEER_ROLL = 2;

export interface Troop {
  side: SideName;
  /** The units' first tag, or else their type. */
  name: string;
  blocks: number;
  lost: number;
}

export interface FateNotes {
  fates: Record<Fate, number>;
  /** How many elephants tested at the trumpets. */
  tested: number;
  /** The other units, in the order of the scenario. */
  troops: Troop[];
}

function unitsOf({ battle }: State): number[] {
  return [SOUTH, NORTH].flatMap((side) => battle.armies[side].units.map((_, place) => battle.firstPiece[side] + place));
}

function troopsOf(state: State, units: number[]): Troop[] {
  const troops = new Map<string, Troop>();
  for (const unit of units) {
    const { side, type, blocks, tags } = state.profile(unit);
    const [name = type] = tags;
    const troop = troops.get(`${side} ${name}`) ?? { side: SIDE_NAMES[side], name, blocks: 0, lost: 0 };
    troops.set(`${side} ${name}`, troop);
    troop.blocks += blocks;
    troop.lost += blocks - state.blocks(unit);
  }
  return [...troops.values()];
}

/** Follows each elephant through one game. */
export function fateObserver(): Observer<FateNotes> {
  const trumpetRolls = new Map<number, number>();
  const killed = new Set<number>();
  const leftRampaging = new Set<number>();

  function fateOf(state: State, elephant: number): Fate {
    if (trumpetRolls.get(elephant) === PANIC_ROLL) return 'panicked';
    if (killed.has(elephant)) return 'killed';
    if (state.isOnBoard(elephant) ? state.isMarked(elephant, RAMPAGING) : leftRampaging.has(elephant))
      return 'rampaging';
    return trumpetRolls.get(elephant) === VEER_ROLL ? 'veered' : 'other';
  }

  return {
    onEvent(event, state) {
      if (event.type === 'number' && event.purpose === 'trumpets') trumpetRolls.set(event.piece, event.value);
      else if (event.type === 'eliminated') killed.add(event.piece);
      else if (event.type === 'left' && state.isMarked(event.piece, RAMPAGING)) leftRampaging.add(event.piece);
    },
    notes(state) {
      const units = unitsOf(state);
      const elephants = units.filter((unit) => state.profile(unit).type === 'EL');
      const fates = { panicked: 0, killed: 0, rampaging: 0, veered: 0, other: 0 };
      for (const elephant of elephants) fates[fateOf(state, elephant)]++;
      const others = units.filter((unit) => !elephants.includes(unit));
      return { fates, tested: trumpetRolls.size, troops: troopsOf(state, others) };
    },
  };
}
