import { statSync } from 'node:fs';
import { join } from 'node:path';
import { type AgentSpec, resolveAgent } from '../../agents/names.node.ts';
import { openAgent } from '../../agents/open.node.ts';
import { InputError } from '../../env/errors.ts';
import type { Agent } from '../../env/game/view.ts';
import { MODEL_FILE } from '../../models/load.node.ts';

const MOST_KEPT = 64;
const kept = new Map<string, { agent: Agent; spec: AgentSpec; stamp: string }>();

/** Changes when a model's file is written again. */
function stampOf(spec: AgentSpec): string {
  if (spec.kind !== 'network' || spec.file === undefined) return '';
  const statOf = (path: string) => statSync(path, { throwIfNoEntry: false });
  const found = statOf(spec.file);
  const file = found?.isDirectory() ? statOf(join(spec.file, MODEL_FILE)) : found;
  return `${file?.ino} ${file?.mtimeMs}`;
}

/** An agent that answers at once. It is opened the first time, and again whenever its model has been saved anew. */
export async function agentNamed(name: string, role: 'opponent' | 'agent'): Promise<Agent> {
  const key = `${process.cwd()}\0${name}`;
  const known = kept.get(key);
  if (known && known.stamp === stampOf(known.spec)) return known.agent;
  const spec = await resolveAgent(name);
  if (spec.kind === 'program')
    throw new InputError(`An environment cannot wait for a cmd: ${role}. Use self-play, and act for both sides.`);
  const [stamp, agent] = [stampOf(spec), await openAgent(spec)];
  if (kept.size === MOST_KEPT) kept.clear();
  kept.set(key, { agent, spec, stamp });
  return agent;
}
