import { SIDE_NAMES } from '../../env/board/side.ts';
import type { Agent, View } from '../../env/game/view.ts';
import { deriveSeed, type Rng } from '../../env/random.ts';
import type { Action } from '../../env/state/actions.ts';
import type { Model } from '../../models/model.ts';
import { type NetworkOptions, networkAgent } from '../network.ts';
import { countActions } from '../scripted/player.ts';
import { affordable, type Budget, checkBudget, MAX_SIMULATIONS } from './budget.ts';
import { TurnClock } from './clock.ts';
import { type Guide, NETWORK_STYLE, networkGuide } from './guide.ts';
import { playoutsBy } from './playout.ts';
import { race } from './race.ts';
import { scriptedGuide } from './scripted-guide.ts';

export interface SearchOptions extends Budget, Omit<NetworkOptions, 'temperature'> {
  /** The network whose policy and value guide the search. Without one, the tactician does. */
  model?: Model;
  /** Any other policy and value, in place of either. */
  guide?: Guide;
}

/** An agent that answers at once, and so can also be the opponent in an `Env` or in training. */
export interface PromptAgent extends Agent {
  act(view: View, rng: Rng): Action;
}

/** Looks ahead over games resampled from its view, with dice of its own. */
export function searchAgent(options: SearchOptions = {}): PromptAgent {
  checkBudget(options);
  const { model, name = 'search', ms = Infinity, maxMs = Infinity } = options;
  const { guide = model ? networkGuide(networkAgent(model, { ...options, temperature: 0 })) : scriptedGuide } = options;
  const style = { ...NETWORK_STYLE, ...guide.style };
  const fixed = options.simulations ?? (ms === Infinity ? undefined : MAX_SIMULATIONS);
  const playoutsFrom = playoutsBy(guide, style.turns);
  const clocks = SIDE_NAMES.map(() => new TurnClock());

  // A ceiling only cuts a race short, so it changes nothing until it is reached.
  function progress(clock: TurnClock, share: number): number {
    if (maxMs !== Infinity && clock.used(maxMs) >= 1) return 1;
    return Math.max(share, ms === Infinity ? 0 : clock.used(ms));
  }

  return {
    name,
    act(view, rng) {
      if (countActions(name, view) === 1) return view.action(0);
      const clock = clocks[view.seat];
      clock.start(view, rng.seed);
      // The decisions of a turn share their samples, so that each builds on the plan that the last one chose.
      const play = playoutsFrom(view, deriveSeed(rng.seed, 'search', view.state.turn));
      const simulations = fixed ?? affordable(style.simulations, view.state);
      const used = (playouts: number) => progress(clock, playouts / simulations);
      const option = race(guide.logits(view), { ...style, simulations }, play, used);
      clock.stop();
      return view.action(option);
    },
  };
}
