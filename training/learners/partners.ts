// The fixed agents that a learner plays against or learns from.
import { type AgentSpec, resolveAgent } from '../../agents/names.node.ts';
import { openAgent } from '../../agents/open.node.ts';
import { InputError } from '../../env/errors.ts';
import type { Agent } from '../../env/game/view.ts';

export async function resolvePartner(name: string): Promise<AgentSpec> {
  const spec = await resolveAgent(name);
  if (spec.kind !== 'program') return spec;
  throw new InputError(`${name} is a program, and training cannot wait for one. Use a module or a model.`);
}

/** It goes by the name that the settings gave it. */
export async function openPartner(spec: AgentSpec): Promise<Agent> {
  const agent = await openAgent(spec);
  return { name: spec.name, act: agent.act.bind(agent) };
}
