import type { Choice } from '../../env/state/actions.ts';
import type { GameEvent } from '../../env/state/events.ts';
import type { State } from '../../env/state/state.ts';
import { fateObserver } from './fate-observer.ts';
import { ruleObserver } from './rule-observer.ts';

/** Watches one game from the referee's chair. */
export interface Observer<Notes = unknown> {
  onEvent(event: GameEvent, state: State): void;
  /** Is told of each choice before it is made. */
  onChoice?(state: State, choice: Choice): void;
  /** Plain data, once the game has ended. */
  notes(state: State): Notes;
}

export const STUDIES = { rules: ruleObserver, fates: fateObserver };
export type StudyName = keyof typeof STUDIES;
