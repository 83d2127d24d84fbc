import { InputError, messageOf } from '../env/errors.ts';
import type { Agent, View } from '../env/game/view.ts';
import { viewForEnvironment1 } from '../env/migrations/migrate.ts';
import { importOwn } from '../env/own-code.node.ts';
import type { Rng } from '../env/random.ts';
import type { Action } from '../env/state/actions.ts';
import type { Model } from '../models/model.ts';
import { featuresFor, openRawNetwork } from '../models/own-code.node.ts';
import { type AgentSpec, type NetworkSpec, resolveAgent } from './names.node.ts';
import { startProgram } from './outside/program.node.ts';
import { SCRIPTED } from './scripted/index.ts';
import { opponentAgent, type PromptAgent, searchAgent } from './search/index.ts';

export interface OpenAgent extends Agent, Pick<PromptAgent, 'analyse'> {
  /** The network that it plays by, if any. */
  model?: Model;
  /** Ends the process of an agent that is a program. */
  close?(): Promise<void>;
  /** Answers decisions of several games at once. Only a program that asks for batches has it. */
  actOnAll?(decisions: { view: View; rng: Rng }[]): Promise<(Action | string)[]>;
}

async function openModule({ file, options }: Extract<AgentSpec, { kind: 'module' }>): Promise<Agent> {
  const module = await importOwn(file);
  const [option] = Object.keys(options);
  if (option && typeof module.createOpponent !== 'function')
    throw new Error(`it takes no option "${option}", as it exports no createOpponent(options)`);
  const agent = option ? await module.createOpponent(options) : module.default;
  if (typeof agent?.act !== 'function')
    throw new Error('its default export must be an agent: an object with a name and a function act(view, rng)');
  if (module.info?.environment !== 1 || typeof module.createOpponent !== 'function') return agent;
  return { name: agent.name, act: (view, rng) => agent.act(viewForEnvironment1(view.toJSON()), rng) };
}

async function openNetwork({ code = {}, ...settings }: NetworkSpec) {
  const { architecture, weights } = settings.model;
  const features = await featuresFor(architecture, code);
  if (!architecture.tfjs) return opponentAgent({ ...settings, features });
  await (await import('../models/tfjs/backend.tfjs.ts')).useAnyBackend();
  const { evaluate } = await openRawNetwork(architecture, weights, code);
  return opponentAgent({ ...settings, features, evaluate });
}

export async function openAgent(spec: AgentSpec): Promise<OpenAgent> {
  if (spec.kind === 'scripted') return SCRIPTED[spec.id];
  if (spec.kind === 'search') return searchAgent(spec);
  if (spec.kind === 'network') return { ...(await openNetwork(spec)), model: spec.model };
  try {
    return await (spec.kind === 'module' ? openModule(spec) : startProgram(spec.command));
  } catch (error) {
    throw new InputError(`The agent ${spec.name} cannot be loaded: ${messageOf(error).replace(/\.$/, '')}.`);
  }
}

/** The agent that a name stands for, such as `aggressor`, `runs/first:temperature=0` or `bot.mjs`. */
export async function loadAgent(name: string): Promise<OpenAgent> {
  return openAgent(await resolveAgent(name));
}
