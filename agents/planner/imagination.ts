// What a player with a value network keeps for a battle: room to imagine games in.
import { perBattle } from '../../env/battle/per-battle.ts';
import type { View } from '../../env/game/view.ts';
import { imagineRest } from '../../env/play/machine.ts';
import type { Rng } from '../../env/random.ts';
import { State } from '../../env/state/state.ts';
import type { ValueNetwork } from '../../models/value/network.ts';
import { Afterstates } from './afterstates.ts';
import { Playouts } from './playouts.ts';

/** Whoever steps into reach is hit first, so two careful players could wait for ever. From this turn on, closing earns a bonus. */
const IMPATIENT_FROM = 16;
const BOLDNESS_A_TURN = 0.0005;

export const boldnessIn = ({ turn }: State) => BOLDNESS_A_TURN * Math.max(0, turn - IMPATIENT_FROM);

export type Imagined = ReturnType<ReturnType<typeof imaginationOf>>;

export function imaginationOf(network: ValueNetwork) {
  const roomOf = perBattle((battle) => {
    const afterstates = new Afterstates(network, battle);
    return { afterstates, playouts: new Playouts(afterstates, new State(battle)), states: [] as State[] };
  });

  /** `root` is a game that the view could be of. It and the spare states last until the next call. */
  return ({ state, seat }: View, rng: Rng) => {
    const { afterstates, playouts, states } = roomOf(state.battle);
    let taken = 0;
    function spare(): State {
      states[taken] ??= new State(state.battle);
      return states[taken++];
    }
    const root = spare().copyFrom(state);
    imagineRest(root, seat, rng);
    afterstates.boldness = boldnessIn(state);
    return { root, seat, afterstates, playouts, spare, key: rng.bits() };
  };
}
