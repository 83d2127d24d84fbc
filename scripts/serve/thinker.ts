// A thread on which agents think. It keeps no game, so any thread can take any decision.
import { parentPort } from 'node:worker_threads';
import { workerData } from 'piscina';
import type { AgentSpec } from '../../agents/names.node.ts';
import { type OpenAgent, openAgent } from '../../agents/open.node.ts';
import { withinSeconds } from '../../agents/outside/deadline.ts';
import { printToStderr } from '../../agents/outside/printing.node.ts';
import type { Battle } from '../../env/battle/battle.ts';
import { compileBattle } from '../../env/battle/compile.ts';
import type { Side } from '../../env/board/side.ts';
import { observe } from '../../env/game/view.ts';
import { Rng } from '../../env/random.ts';
import type { Action } from '../../env/state/actions.ts';
import { type GameEvent, Log } from '../../env/state/events.ts';
import { State } from '../../env/state/state.ts';
import { loadPlugins } from '../../scenarios/plugins.ts';

export interface ThinkerData {
  /** The agent that is served, then one for each level. */
  specs: AgentSpec[];
  plugins: string[];
  seconds: number;
}

export interface Decision {
  /** The thread posts this back as the agent begins to think. */
  id: number;
  spec: number;
  /** As JSON. */
  scenario: string;
  seat: Side;
  cells: Int16Array;
  history: GameEvent[];
  /** Of the agent's stream. */
  seed: number;
  position: number;
}

const KEPT_BATTLES = 64;

printToStderr();
const { specs, plugins, seconds } = workerData as ThinkerData;
const agents = new Map<number, OpenAgent>();
const battles = new Map<string, Battle>();

async function agentAt(spec: number): Promise<OpenAgent> {
  const known = agents.get(spec);
  if (known) return known;
  await loadPlugins(plugins);
  const agent = await openAgent(specs[spec]);
  agents.set(spec, agent);
  return agent;
}

function battleOf(scenario: string): Battle {
  const battle = battles.get(scenario) ?? compileBattle(JSON.parse(scenario));
  if (battles.size > KEPT_BATTLES) battles.clear();
  battles.set(scenario, battle);
  return battle;
}

/** Shows that the served agent can be loaded. */
export async function load(): Promise<void> {
  await agentAt(0);
}

export default async function decide(decision: Decision): Promise<Action | string> {
  const agent = await agentAt(decision.spec);
  const state = new State(battleOf(decision.scenario), decision.cells);
  state.log = new Log();
  for (const event of decision.history) state.log.add(event);
  parentPort?.postMessage(decision.id);
  try {
    const action = agent.act(observe(state, decision.seat), new Rng(decision.seed, decision.position));
    return action instanceof Promise ? await withinSeconds(seconds, action) : action;
  } catch (error) {
    // A program that is late would give its answer to the next question.
    agents.delete(decision.spec);
    await agent.close?.();
    throw error;
  }
}
