import type { Side } from '../../env/board/side.ts';
import type { View } from '../../env/game/view.ts';
import type { Rng } from '../../env/random.ts';
import type { Action } from '../../env/state/actions.ts';
import type { State } from '../../env/state/state.ts';
import type { NetworkAgent } from '../network.ts';
import { tactician } from '../scripted/index.ts';

export interface Guide {
  act(view: View, rng: Rng): Action;
  value(state: State, view: View, side: Side): number;
}

export const scriptedGuide: Guide = {
  act: tactician.act,
  value: (state, _, side) => Math.tanh((state.banners(side) - state.banners(side ^ 1)) / 3),
};

export function networkGuide(network: NetworkAgent): Guide {
  return {
    act: network.act,
    value: (state, view, side) =>
      (state.chooser === side ? 1 : -1) * network.judge(view.observe(state, state.chooser)).value,
  };
}
