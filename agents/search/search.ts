import { SIDE_NAMES } from '../../env/board/side.ts';
import { InputError } from '../../env/errors.ts';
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
import { type RaceResult, race } from './race.ts';
import { scriptedGuide } from './scripted-guide.ts';

export interface SearchOptions extends Budget, Omit<NetworkOptions, 'temperature'> {
  /** The network whose policy and value guide the search. Without one, the tactician does. */
  model?: Model;
  /** Any other policy and value, in place of a model or the tactician. */
  guide?: Guide;
}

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

  function think(view: View, rng: Rng): RaceResult {
    if (countActions(name, view) === 1) return { best: 0, tried: [] };
    const clock = clocks[view.seat];
    clock.start(view, rng.seed);
    // The decisions of a turn share their samples, so that each builds on the plan that the last one chose.
    const play = playoutsFrom(view, deriveSeed(rng.seed, 'search', view.state.turn));
    const simulations = fixed ?? affordable(style.simulations, view.state);
    const used = (playouts: number) => progress(clock, playouts / simulations);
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
