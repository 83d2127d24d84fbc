// Agents that think on other threads, so that the main one is always free to answer.

import { availableParallelism } from 'node:os';
import { type AgentSpec, type NetworkSpec, resolveAgent } from '../../agents/names.node.ts';
import { Overdue } from '../../agents/outside/deadline.ts';
import { SCRIPTED } from '../../agents/scripted/index.ts';
import { hasLevel, LEVELS } from '../../agents/search/levels.ts';
import { opponentAgent, searches, strengthFor } from '../../agents/search/opponent.ts';
import { InputError } from '../../env/errors.ts';
import type { Agent } from '../../env/game/view.ts';
import type { Scenario } from '../../env/scenario.ts';
import type { GuestOptions } from '../../guest/index.ts';
import { loadConsul } from '../../models/load.node.ts';
import { featuresFor } from '../../models/own-code.node.ts';
import { ThinkingThreads } from './threads.ts';

export interface ThinkerOptions {
  thinkMs: number;
  workers?: number;
  plugins: string[];
}

/** Spare threads let quick games pass long searches, even on a small machine. */
const FEWEST_THREADS = 4;
/** About a third of a millisecond for a decision. */
const MOST_PROMPT_WEIGHTS = 100_000;

/** The agent itself, if it answers sooner than a message could reach a thread and runs no code of the user's. */
function promptAgent(spec: AgentSpec): Agent | undefined {
  if (spec.kind === 'scripted') return SCRIPTED[spec.id];
  if (spec.kind !== 'network' || searches(strengthFor(spec.model, spec))) return undefined;
  const { architecture, weights } = spec.model;
  const isPlain = !architecture.graph && !architecture.tfjs && !architecture.features;
  return isPlain && weights.length <= MOST_PROMPT_WEIGHTS ? opponentAgent(spec) : undefined;
}

export async function startThinkers(name: string, { thinkMs, workers, plugins }: ThinkerOptions) {
  const served = await resolveAgent(name);
  const { model, code } = served.kind === 'network' ? served : ((await resolveAgent('general')) as NetworkSpec);
  const planner = model.architecture.value ? model : await loadConsul();
  const levels = LEVELS.map((level): AgentSpec => {
    const network = hasLevel(model, level) ? { model, code } : { model: planner };
    return { kind: 'network', name: `level${level}`, ...network, level };
  });
  const specs = [served, ...levels].map((spec) => ({ ...spec, maxMs: thinkMs }));
  const features = await featuresFor(model.architecture, code ?? {});
  const prompt = specs.map(promptAgent);
  const threads = new ThinkingThreads(
    { specs, plugins, seconds: thinkMs / 1000 },
    { minThreads: prompt[0] ? 0 : 1, maxThreads: workers ?? Math.max(FEWEST_THREADS, availableParallelism()) },
  );

  const texts = new WeakMap<Scenario, string>();
  const remote = (spec: number): Agent => ({
    name: specs[spec].name,
    act(view, { seed, position }) {
      const { battle, cells } = view.state;
      const scenario = texts.get(battle.scenario) ?? JSON.stringify(battle.scenario);
      texts.set(battle.scenario, scenario);
      const history = ['module', 'program'].includes(specs[spec].kind) ? view.history() : [];
      return threads.decide({ spec, scenario, seat: view.seat, cells: cells.slice(), history, seed, position });
    },
  });

  if (!prompt[0]) {
    await threads.load().catch(async (error) => {
      await threads.close();
      throw new InputError(
        error instanceof Overdue ? `The agent ${name} cannot be loaded: ${error.message}.` : error.message,
      );
    });
  }
  const agents = specs.map((spec, place) => ({
    ...(prompt[place] ?? remote(place)),
    ...(spec.kind === 'network' && { model: spec.model }),
  }));
  const agentAt = (spec: number) => agents[spec];
  const guestOptions: GuestOptions = { agent: agentAt(0), model, features, atLevel: agentAt };
  return { guestOptions, close: () => threads.close() };
}
