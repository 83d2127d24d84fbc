import { SIDE_NAMES } from '../../env/board/side.ts';
import { InputError } from '../../env/errors.ts';
import type { View } from '../../env/game/view.ts';
import { deriveSeed, type Rng } from '../../env/random.ts';
import type { Model } from '../../models/model.ts';
import { type NetworkOptions, networkAgent } from '../network.ts';
import { plannerAgent } from '../planner/planner.ts';
import { countActions } from '../scripted/player.ts';
import type { SearchAgent } from './analysis.ts';
import { affordable, type Budget, checkBudget, MAX_SIMULATIONS } from './budget.ts';
import { TurnClock } from './clock.ts';
import { type Guide, NETWORK_STYLE, networkGuide } from './guide.ts';
import { playoutsBy } from './playout.ts';
import { type RaceResult, race } from './race.ts';
import { scriptedGuide } from './scripted-guide.ts';

export interface SearchOptions extends Budget, Omit<NetworkOptions, 'temperature'> {
  /** The network whose policy and value guide the search, or a value model to plan with. Without one, the tactician guides it. */
  model?: Model;
  /** Any other policy and value, in place of a model or the tactician. */
  guide?: Guide;
}

function refuseIdle(options: SearchOptions & NetworkOptions): void {
  if (options.temperature !== undefined) throw new InputError('Search takes no temperature: it plays its best action.');
  if (options.model && options.guide) throw new InputError('Search is guided by a model or by a guide, not both.');
  if (!options.model && (options.features || options.evaluate))
    throw new InputError('features and evaluate are for a model, and this search has none.');
}

/** Looks ahead over games resampled from its view, with dice of its own. */
export function searchAgent(options: SearchOptions = {}): SearchAgent {
  checkBudget(options);
  refuseIdle(options);
  const { model, name = 'search', ms = Infinity, maxMs = Infinity } = options;
  if (model?.architecture.value) return plannerAgent(model, name, options);
  const { guide = model ? networkGuide(networkAgent(model, { ...options, temperature: 0 })) : scriptedGuide } = options;
  const style = { ...NETWORK_STYLE, ...guide.style };
  const fixed = options.simulations ?? (ms === Infinity ? undefined : MAX_SIMULATIONS);
  const playoutsFrom = playoutsBy(guide, style.turns);
  const clocks = SIDE_NAMES.map(() => new TurnClock());

  function think(view: View, rng: Rng): RaceResult {
    if (countActions(name, view) === 1) return { best: 0, tried: [] };
    const clock = clocks[view.seat];
    clock.start(view, rng.seed);
    // The decisions of a turn share their samples, so that each builds on the plan that the last one chose.
    const play = playoutsFrom(view, deriveSeed(rng.seed, 'search', view.state.turn));
    const simulations = fixed ?? affordable(style.simulations, view.state);
    const used = (playouts: number) => Math.max(playouts / simulations, clock.progress(ms, maxMs));
    const result = race(guide.logits(view), { ...style, simulations }, play, used);
    clock.stop();
    return result;
  }

  return {
    name,
    act: (view, rng) => view.action(think(view, rng).best),
    analyse(view, rng) {
      const { best, tried } = think(view, rng);
      const options = view.legalActions().map((action, index) => {
        const { value = null, playouts = 0 } = tried.find(({ option }) => option === index) ?? {};
        return { action, value, playouts };
      });
      return { action: view.action(best), options };
    },
  };
}
