// Agents that think on other threads, so that the main one is always free to answer.
import { availableParallelism } from 'node:os';
import { Piscina } from 'piscina';
import type { GuestOptions } from '../../agents/guest/index.ts';
import { type AgentSpec, resolveAgent } from '../../agents/names.node.ts';
import { LOAD_SECONDS, Overdue } from '../../agents/outside/deadline.ts';
import { SCRIPTED } from '../../agents/scripted/index.ts';
import { LEVELS } from '../../agents/search/index.ts';
import { opponentAgent, searches } from '../../agents/search/opponent.ts';
import { InputError, messageOf } from '../../env/errors.ts';
import type { Agent } from '../../env/game/view.ts';
import { packageFile } from '../../env/package.node.ts';
import type { Scenario } from '../../env/scenario.ts';
import { featuresFor } from '../../models/own-code.node.ts';
import type { Decision, ThinkerData } from './thinker.ts';

export interface ThinkerOptions {
  thinkMs: number;
  workers?: number;
  plugins: string[];
}

/** Spare threads let quick games pass long searches, even on a small machine. */
const FEWEST_THREADS = 4;
/** Time for a thread to start, and for a search to notice its deadline. */
const GRACE_MS = 5000;
const IDLE_THREAD_MS = 600_000;
/** About a third of a millisecond for a decision. */
const MOST_PROMPT_WEIGHTS = 100_000;

type NetworkSpec = Extract<AgentSpec, { kind: 'network' }>;

/** The agent itself, if it answers sooner than a message could reach a thread and runs no code of the user's. */
function promptAgent(spec: AgentSpec): Agent | undefined {
  if (spec.kind === 'scripted') return SCRIPTED[spec.id];
  if (spec.kind !== 'network' || searches(spec)) return undefined;
  const { architecture, weights } = spec.model;
  const isPlain = !architecture.graph && !architecture.tfjs && !architecture.features;
  return isPlain && weights.length <= MOST_PROMPT_WEIGHTS ? opponentAgent(spec) : undefined;
}

export async function startThinkers(name: string, { thinkMs, workers, plugins }: ThinkerOptions) {
  const served = await resolveAgent(name);
  const { model, code } = served.kind === 'network' ? served : ((await resolveAgent('general')) as NetworkSpec);
  const levels = LEVELS.map((level): AgentSpec => ({ kind: 'network', name: `level${level}`, model, code, level }));
  const specs = [served, ...levels].map((spec) => ({ ...spec, maxMs: thinkMs }));
  const features = await featuresFor(model.architecture, code ?? {});
  const prompt = specs.map(promptAgent);
  const threads = new Piscina({
    filename: packageFile('dist/thinker.js'),
    workerData: { specs, plugins, seconds: thinkMs / 1000 } satisfies ThinkerData,
    minThreads: prompt[0] ? 0 : 1,
    maxThreads: workers ?? Math.max(FEWEST_THREADS, availableParallelism()),
    idleTimeout: IDLE_THREAD_MS,
    atomics: 'disabled',
    recordTiming: false,
  });
  // Such as an agent's stray exception between decisions. The thread is replaced.
  threads.on('error', (error) => console.error(`A thinking thread failed: ${messageOf(error)}`));

  /** Aborting ends the thread, even in an endless loop. */
  async function run(task: Decision | undefined, ms: number, name = 'default') {
    const abort = new AbortController();
    const timer = setTimeout(() => abort.abort(), ms);
    try {
      return await threads.run(task, { name, signal: abort.signal });
    } catch (error) {
      throw abort.signal.aborted ? new Overdue(ms / 1000) : error;
    } finally {
      clearTimeout(timer);
    }
  }

  const texts = new WeakMap<Scenario, string>();
  const remote = (spec: number): Agent => ({
    name: specs[spec].name,
    act(view, { seed, position }) {
      const { battle, cells } = view.state;
      const scenario = texts.get(battle.scenario) ?? JSON.stringify(battle.scenario);
      texts.set(battle.scenario, scenario);
      const history = ['module', 'program'].includes(specs[spec].kind) ? view.history() : [];
      // Time spent behind other games' decisions is not held against this one.
      const turnsToWait = Math.ceil(threads.queueSize / threads.maxThreads) + Number(threads.idleThreads === 0);
      const decision = { spec, scenario, seat: view.seat, cells: cells.slice(), history, seed, position };
      return run(decision, thinkMs * (1 + turnsToWait) + GRACE_MS);
    },
  });

  if (!prompt[0]) {
    await run(undefined, LOAD_SECONDS * 1000 + GRACE_MS, 'load').catch(async (error) => {
      await threads.destroy();
      throw new InputError(
        error instanceof Overdue ? `The agent ${name} cannot be loaded: ${error.message}.` : error.message,
      );
    });
  }
  const agentAt = (spec: number) => prompt[spec] ?? remote(spec);
  const guestOptions: GuestOptions = { agent: agentAt(0), model, features, atLevel: agentAt };
  return { guestOptions, close: () => threads.destroy() };
}
