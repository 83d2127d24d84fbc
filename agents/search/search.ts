import { resample } from '../../env/game/resample.ts';
import { type Agent, View } from '../../env/game/view.ts';
import { choose } from '../../env/play/machine.ts';
import { rewardOf } from '../../env/play/victory.ts';
import { Rng } from '../../env/random.ts';
import { type Action, turnedFor } from '../../env/state/actions.ts';
import { STEP } from '../../env/state/step.ts';
import type { Model } from '../../models/model.ts';
import { type NetworkOptions, networkAgent } from '../network.ts';
import { countActions } from '../scripted/player.ts';
import { type Budget, checkBudget } from './budget.ts';
import { networkGuide, scriptedGuide } from './guide.ts';

export const DEFAULT_SIMULATIONS = 32;

export interface SearchOptions extends Budget, Omit<NetworkOptions, 'temperature'> {
  /** The network whose policy and value guide the search. Without one, the tactician does. */
  model?: Model;
}

/** An agent that answers at once, and so can also be the opponent in an `Env` or in training. */
export interface PromptAgent extends Agent {
  act(view: View, rng: Rng): Action;
}

/** Looks ahead over games resampled from its view, with dice of its own. */
export function searchAgent(options: SearchOptions = {}): PromptAgent {
  checkBudget(options);
  const { model, name = 'search', simulations = DEFAULT_SIMULATIONS, ms = Infinity, maxMs = Infinity } = options;
  const guide = model ? networkGuide(networkAgent(model, { ...options, temperature: 0 })) : scriptedGuide;
  return {
    name,
    act(view, rng) {
      const count = countActions(name, view);
      if (view.state.step !== STEP.card) return guide.act(view, rng);
      const deadline = performance.now() + Math.min(ms, maxMs);
      const totals = new Array<number>(count).fill(0);
      const seen = new View(view.state.battle);
      const first = view.legalActions().indexOf(guide.act(view, rng));
      for (let spent = 0; spent < simulations && performance.now() < deadline; spent += count) {
        const seed = rng.bits();
        totals[first] += 0.05;
        for (let index = 0; index < count; index++) {
          const chance = new Rng(seed);
          const { state } = resample(view, chance);
          choose(state, state.option(index));
          while (!state.isOver && state.turn === view.state.turn)
            choose(state, turnedFor(state.chooser, guide.act(seen.observe(state, state.chooser), chance)));
          totals[index] += state.isOver ? rewardOf(state, view.seat) : guide.value(state, seen, view.seat);
        }
      }
      return view.action(totals.reduce((best, total, index) => (total > totals[best] ? index : best), first));
    },
  };
}
