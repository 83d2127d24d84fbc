import type { SideName } from '../board/side.ts';
import type { DieResult } from '../play/dice.ts';
import type { Scenario } from '../scenario.ts';
import type { Action } from '../state/actions.ts';
import type { Result } from '../state/events.ts';

export const RECORD_FORMAT = 1;

/** A game as plain JSON. The seed gives every card and die, so a record is no view: it hides nothing. */
export interface GameRecord {
  format: number;
  environment: number;
  scenario: Scenario;
  seed: number;
  dice: DieResult[];
  askAlways: boolean;
  actions: Action[];
  /** Null for a game that had not ended. */
  result: Result | null;
  /** Who played each side, in a record from a match or from the page. */
  players?: Record<SideName, string>;
}
