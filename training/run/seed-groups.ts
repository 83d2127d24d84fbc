import { existsSync } from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import { resolveAgent } from '../../agents/names.node.ts';
import { shortened } from '../../env/draw/markup.ts';
import { InputError } from '../../env/errors.ts';
import type { Groups } from '../../evaluation/groups.ts';
import { MODEL_FILE } from '../../models/load.node.ts';
import { groupRuns } from './compare.ts';
import { RUN_FILES } from './folder.ts';

const LONGEST_LABEL = 60;

/** The agent's run folder, and the options that it plays with. */
async function runOf(agent: string) {
  const spec = await resolveAgent(agent);
  if (spec.kind !== 'network' || spec.file === undefined) return [];
  const { kind, name, model, code, file, ...strength } = spec;
  const folder = basename(file) === MODEL_FILE ? dirname(file) : file;
  const options = Object.entries(strength).flatMap(([key, value]) => (value === undefined ? [] : `${key} ${value}`));
  return existsSync(join(folder, RUN_FILES.settings)) ? [{ name, folder: resolve(folder), options }] : [];
}

/** A tournament's groups: the agents whose runs differ only in the seed, and which play with the same options. */
export async function groupSeeds(agents: readonly string[]): Promise<Groups> {
  const players = (await Promise.all(agents.map(runOf))).flat();
  const alike = new Map<string, string[]>();
  for (const { label, runs } of await groupRuns(players.map(({ folder }) => folder)))
    for (const { name, options } of players.filter(({ folder }) => runs.some((run) => run.folder === folder))) {
      const whole = [label, ...options].join(', ');
      alike.set(whole, [...(alike.get(whole) ?? []), name]);
    }
  const groups = [...alike].filter(([, names]) => names.length > 1);
  if (groups.length === 0) throw new InputError('No two of the agents are runs that differ only in their seed.');
  // Runs of two learners differ in too many settings to list.
  const nameOf = (label: string, [first]: string[]) =>
    label.length > LONGEST_LABEL ? `${shortened(label, LONGEST_LABEL / 2)} (${first})` : label;
  return Object.fromEntries(groups.map(([label, names]) => [nameOf(label, names), names]));
}
