import { resolve } from 'node:path';
import { InputError } from '../../env/errors.ts';
import type { Settings } from '../settings.ts';
import { readRunSettings } from './folder.ts';
import { readMetrics } from './metrics-log.ts';
import { comparisonReport, type RunGroup } from './report.ts';

const text = (value: unknown) => (typeof value === 'object' ? JSON.stringify(value) : String(value ?? 'default'));

/** A page that overlays runs. Those whose settings differ only in the seed make one line, with a band. */
export async function compareRuns(folders: readonly string[]): Promise<{ page: string; groups: RunGroup[] }> {
  if (folders.length === 0) throw new InputError('Name at least one run folder.');
  const bySettings = new Map<string, RunGroup & { settings: Settings }>();
  for (const folder of new Map(folders.map((each) => [resolve(each), each])).values()) {
    const settings = await readRunSettings(folder);
    const history = await readMetrics(folder);
    if (history.length === 0) throw new InputError(`${folder} has no metrics yet.`);
    const key = JSON.stringify({ ...settings, seed: 0 });
    const group = bySettings.get(key) ?? { label: '', settings, folders: [], histories: [] };
    bySettings.set(key, group);
    group.folders.push(folder);
    group.histories.push(history);
  }
  const groups = [...bySettings.values()];
  const names = [...new Set(groups.flatMap(({ settings }) => Object.keys(settings)))] as (keyof Settings)[];
  const differing = names.filter(
    (name) => name !== 'seed' && new Set(groups.map(({ settings }) => text(settings[name]))).size > 1,
  );
  for (const group of groups)
    group.label = differing.map((name) => `${name} ${text(group.settings[name])}`).join(', ') || 'all runs';
  return { page: comparisonReport(groups), groups };
}
