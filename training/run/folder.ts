import { existsSync } from 'node:fs';
import { mkdir, readdir, stat } from 'node:fs/promises';
import { join } from 'node:path';
import { parseDocument, stringify } from 'yaml';
import { InputError, messageOf } from '../../env/errors.ts';
import { readText } from '../../env/files.node.ts';
import { ENVIRONMENT_VERSION } from '../../env/version.ts';
import { writeNew, writeWhole } from '../../env/write.node.ts';
import { parseSettings } from '../learners/registry.ts';
import { SETTINGS_FORMAT, type Settings, type SettingsInput } from '../settings.ts';
import { MAX_CONFIG_BYTES, readConfigFile } from './config-file.ts';

export const RUN_FILES = {
  settings: 'config.yaml',
  metrics: 'metrics.jsonl',
  events: 'events.out.tfevents.0.acies',
  checkpoint: 'checkpoint.bin',
  report: 'report.html',
  kept: 'models',
  lock: '.lock',
} as const;

function configText(settings: Settings): string {
  return `# Trained in environment ${ENVIRONMENT_VERSION}.\n${stringify({ format: SETTINGS_FORMAT, ...settings })}`;
}

/** The first file of a folder, and the kind of work that the folder is for. */
interface Claim {
  kind: string;
  file: string;
  text: string;
}

/** Saves the first file in an empty folder. Of two processes that try at once, only one can. */
async function tryClaim(folder: string, { kind, file, text }: Claim): Promise<boolean> {
  try {
    await mkdir(folder, { recursive: true });
    return (await readdir(folder)).length === 0 && writeNew(join(folder, file), text);
  } catch (error) {
    const cause = (error as NodeJS.ErrnoException).code === 'EEXIST' ? 'it is a file' : messageOf(error);
    throw new InputError(`A ${kind} cannot be written to ${folder}: ${cause}.`);
  }
}

/** The folder asked for, which must be new or empty, or else the first free one of `runs/NAME-1`, `runs/NAME-2`, … */
export async function claimFolder(out: string | undefined, name: string, claim: Claim): Promise<string> {
  if (out !== undefined) {
    if (await tryClaim(out, claim)) return out;
    throw new InputError(
      `${out} already has files in it, and a ${claim.kind} never overwrites any. Choose another --out.`,
    );
  }
  for (let number = 1; ; number++) {
    const folder = join('runs', `${name.replace(/[^\w-]+/g, '-')}-${number}`);
    if (await tryClaim(folder, claim)) return folder;
  }
}

export function claimRunFolder(out: string | undefined, name: string, settings: Settings): Promise<string> {
  return claimFolder(out, name, { kind: 'run', file: RUN_FILES.settings, text: configText(settings) });
}

export function notARun(folder: string): InputError {
  return new InputError(`${folder} is not the folder of a run: it has no ${RUN_FILES.settings}.`);
}

export async function readRunConfig(folder: string): Promise<SettingsInput> {
  const file = join(folder, RUN_FILES.settings);
  if (!(await stat(file).catch(() => undefined))?.size) throw notARun(folder);
  return readConfigFile(file);
}

export async function readRunSettings(folder: string): Promise<Settings> {
  return parseSettings(await readRunConfig(folder));
}

/** Puts a run's new length in its settings file, where the rest stays as it was typed. */
export function recordLength(folder: string, settings: Settings): void {
  const file = join(folder, RUN_FILES.settings);
  const config = parseDocument(existsSync(file) ? readText(file, MAX_CONFIG_BYTES) : configText(settings));
  for (const name of ['minutes', 'steps'] as const)
    if (settings[name] === undefined) config.delete(name);
    else config.set(name, settings[name]);
  writeWhole(file, String(config));
}
