import type { View } from '../../env/game/view.ts';
import type { Rng } from '../../env/random.ts';
import type { Action } from '../../env/state/actions.ts';
import type { NetworkAgent } from '../network.ts';

/** How far search relies on a guide. */
export interface SearchStyle {
  /** The budget, if none is given. A crowded board gets less. */
  simulations: number;
  /** Options tried at one decision, at most. */
  width: number;
  /** Options further than this below the best logit are not tried. */
  window: number;
  /** The value that a logit is worth, however sure the playouts are. */
  trust: number;
  /** How much more it is worth for each unit of their variance. */
  caution: number;
  /** Player-turns in a playout from its own turn, that one included. Their final values are averaged. */
  turns: number;
}

export const NETWORK_STYLE: SearchStyle = { simulations: 24, width: 4, window: 7, trust: 0.004, caution: 5, turns: 2 };

/** A policy and a value for search to improve on. Equal views must get equal answers, since search remembers them. */
export interface Guide {
  /** The action that it would take. Playouts follow it for both sides. */
  act(view: View, rng: Rng): Action;
  /** How much it likes each legal action, in the view's order, as logits. */
  logits(view: View): ArrayLike<number>;
  /** The result that the view's side expects, from -1 to 1. It is asked at the first decision of a turn. */
  value(view: View): number;
  /** Whether `value` also takes the view of the side that is not to act. */
  valuesEitherSide?: boolean;
  /** Changes to the style that suits a network. */
  style?: Partial<SearchStyle>;
}

/** The network must be set to take its best action. */
export function networkGuide({ act, judge }: NetworkAgent): Guide {
  return { act, logits: (view) => judge(view).logits, value: (view) => judge(view).value };
}
