import { join, resolve } from 'node:path';
import { InputError } from '../../env/errors.ts';
import { withCommas } from '../../env/text.ts';
import { readCheckpoint } from './checkpoint.ts';
import { type ComparedRun, comparisonReport, type RunGroup } from './comparison.ts';
import { RUN_FILES, readRunSettings } from './folder.ts';
import { readMetrics } from './metrics-log.ts';
import { contentsOf } from './origin.ts';

/** One way in which runs can differ: how it reads, and a fingerprint of any file that it names. */
interface Trait {
  text: string;
  content?: string;
}
type Traits = Record<string, Trait>;

const text = (value: unknown) => (typeof value === 'object' ? JSON.stringify(value) : String(value));

async function readRun(folder: string): Promise<{ run: ComparedRun; traits: Traits }> {
  const config = await readRunSettings(folder);
  const history = await readMetrics(folder);
  if (history.length === 0) throw new InputError(`${folder} has no metrics yet.`);
  const checkpoint = await readCheckpoint(join(folder, RUN_FILES.checkpoint)).catch(() => undefined);
  const settings = checkpoint?.settings ?? config;
  const contents = checkpoint ? contentsOf(checkpoint) : {};
  const names = Object.keys(settings).filter((name) => name !== 'seed' && settings[name] !== undefined);
  const traits: Traits = {
    ...Object.fromEntries(names.map((name) => [name, { text: text(settings[name]), content: contents[name] }])),
    'lengthened at': { text: checkpoint?.origin.lengthenedAt.map(withCommas).join(' and ') || 'no step' },
    // Only a checkpoint shows which battles a run's names stood for.
    checkpoint: { text: checkpoint ? 'found' : `missing in ${folder}` },
  };
  return { run: { folder, seed: settings.seed, history }, traits };
}

/** Names what sets a group apart. Where one name stood for several files, the start of the fingerprint tells which. */
function labelOf(traits: Traits, all: Traits[]): string {
  const parts = Object.entries(traits).flatMap(([name, { text, content }]) => {
    const others = all.map((each): Partial<Trait> => each[name] ?? {});
    const isAmbiguous = others.some((other) => other.text === text && other.content && other.content !== content);
    if (content && isAmbiguous) return `${name} ${text} (contents ${content.slice(0, 6)})`;
    return others.some((other) => other.text !== text) ? `${name} ${text}` : [];
  });
  return parts.join(', ') || (all.length > 1 ? 'defaults' : 'all runs');
}

/** Runs that differ only in the seed make one group. */
export async function groupRuns(folders: readonly string[]): Promise<RunGroup[]> {
  const alike = new Map<string, { traits: Traits; runs: ComparedRun[] }>();
  for (const folder of new Map(folders.map((each) => [resolve(each), each])).values()) {
    const { run, traits } = await readRun(folder);
    const key = JSON.stringify(Object.entries(traits).sort());
    alike.set(key, { traits, runs: [...(alike.get(key)?.runs ?? []), run] });
  }
  const all = [...alike.values()].map(({ traits }) => traits);
  return [...alike.values()].map(({ traits, runs }) => ({ label: labelOf(traits, all), runs }));
}

/** A page that overlays runs. Those that differ only in the seed make one line, with a band. */
export async function compareRuns(folders: readonly string[]): Promise<{ page: string; groups: RunGroup[] }> {
  if (folders.length === 0) throw new InputError('Name at least one run folder.');
  const groups = await groupRuns(folders);
  return { page: comparisonReport(groups), groups };
}
