import type { Agent, View } from '../../env/game/view.ts';
import type { Rng } from '../../env/random.ts';
import type { Action } from '../../env/state/actions.ts';

/** What search found at one decision. */
export interface Analysis {
  /** The action that `act` gives. */
  action: Action;
  /** One for each legal action, in the view's order. */
  options: {
    action: Action;
    /** The result that the side to act can expect from it, from -1 to 1. Null if it was not played out. */
    value: number | null;
    playouts: number;
  }[];
  /** From a value model: its plans for the turn up to the first die, the chosen one first. */
  plans?: { actions: Action[]; value: number; playouts: number }[];
}

/** An agent that answers at once, and so can also be the opponent in an `Env` or in training. */
export interface PromptAgent extends Agent {
  act(view: View, rng: Rng): Action;
  /** Only an agent that searches has it. */
  analyse?(view: View, rng: Rng): Analysis;
}

export interface SearchAgent extends PromptAgent {
  /** Thinks as `act` does, and tells what it found for each option too. */
  analyse(view: View, rng: Rng): Analysis;
}
