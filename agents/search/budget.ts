import { NORTH, SOUTH } from '../../env/board/side.ts';
import { InputError } from '../../env/errors.ts';
import type { State } from '../../env/state/state.ts';
import { LEAST_RACE } from './race.ts';

export const MAX_SIMULATIONS = 100_000;
export const MAX_MS = 600_000;
/** The most units on the board with which a default budget is spent in full. */
const UNCROWDED = 32;

/** Given both, search stops at whichever runs out first. */
export interface Budget {
  /** Playouts for one decision, at most. The same view and seed then always give the same action. */
  simulations?: number;
  /** Milliseconds of thought for one player-turn, over all of its decisions. */
  ms?: number;
  /** A ceiling on a turn's thought that, unlike `ms`, never makes search think for longer. */
  maxMs?: number;
}

/**
 * A default budget in this position. A turn's decisions, the length of a playout and the cost of each of its steps all
 * grow with the armies, so it shrinks by their cube. It reads no clock, and so keeps games reproducible.
 */
export function affordable(simulations: number, state: State): number {
  const units = state.unitsLeft(SOUTH) + state.unitsLeft(NORTH);
  const share = Math.min(1, UNCROWDED / units) ** 3;
  return Math.max(Math.min(simulations, LEAST_RACE), Math.round(share * simulations));
}

function checkMs(key: string, ms: number | undefined): void {
  if (ms !== undefined && !(typeof ms === 'number' && ms > 0 && ms <= MAX_MS))
    throw new InputError(`${key} must be a number above 0 and at most ${MAX_MS}, not "${ms}".`);
}

export function checkBudget({ simulations, ms, maxMs }: Budget): void {
  if (
    simulations !== undefined &&
    !(Number.isInteger(simulations) && simulations >= 1 && simulations <= MAX_SIMULATIONS)
  )
    throw new InputError(`simulations must be a whole number from 1 to ${MAX_SIMULATIONS}, not "${simulations}".`);
  checkMs('ms', ms);
  checkMs('maxMs', maxMs);
}
