import { mkdir, readdir, rm, stat, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { stringify } from 'yaml';
import { InputError, messageOf } from '../../env/errors.ts';
import { ENVIRONMENT_VERSION } from '../../env/version.ts';
import { MODEL_FILE } from '../../models/load.node.ts';
import { parseSettings, SETTINGS_FORMAT, type Settings } from '../settings.ts';
import { readConfigFile } from './config-file.ts';

export const RUN_FILES = {
  settings: 'config.yaml',
  metrics: 'metrics.jsonl',
  events: 'events.out.tfevents.0.acies',
  checkpoint: 'checkpoint.bin',
  report: 'report.html',
  lock: '.lock',
} as const;

/** Saves the settings in an empty folder. Of two runs that start at once, only one can. */
async function claim(folder: string, settings: Settings): Promise<boolean> {
  const text = `# Trained in environment ${ENVIRONMENT_VERSION}.\n${stringify({ format: SETTINGS_FORMAT, ...settings })}`;
  try {
    await mkdir(folder, { recursive: true });
    if ((await readdir(folder)).length > 0) return false;
    await writeFile(join(folder, RUN_FILES.settings), text, { flag: 'wx' });
    return true;
  } catch (error) {
    const { code, syscall } = error as NodeJS.ErrnoException;
    if (code === 'EEXIST' && syscall === 'open') return false;
    throw new InputError(
      `A run cannot be written to ${folder}: ${code === 'EEXIST' ? 'it is a file' : messageOf(error)}.`,
    );
  }
}

/** The folder asked for, which must be new or empty, or else the first free one of `runs/NAME-1`, `runs/NAME-2`, … */
export async function claimRunFolder(out: string | undefined, name: string, settings: Settings): Promise<string> {
  if (out !== undefined) {
    if (await claim(out, settings)) return out;
    throw new InputError(`${out} already has files in it, and a run never overwrites any. Choose another --out.`);
  }
  for (let number = 1; ; number++) {
    const folder = join('runs', `${name.replace(/[^\w-]+/g, '-')}-${number}`);
    if (await claim(folder, settings)) return folder;
  }
}

export function notARun(folder: string): InputError {
  return new InputError(`${folder} is not the folder of a run: it has no ${RUN_FILES.settings}.`);
}

export async function readRunSettings(folder: string): Promise<Settings> {
  const file = join(folder, RUN_FILES.settings);
  if (!(await stat(file).catch(() => undefined))?.size) throw notARun(folder);
  return parseSettings(await readConfigFile(file));
}

/** Removes the half-written copies of a run's files that a kill can leave. */
export async function removeLeftovers(folder: string): Promise<void> {
  const files: string[] = [...Object.values(RUN_FILES), MODEL_FILE];
  for (const name of await readdir(folder))
    if (files.includes(name.match(/^(.+)\.\d{5,}$/)?.[1] ?? '')) await rm(join(folder, name));
}
