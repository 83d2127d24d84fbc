// From a run's folder to the state that it goes on from. Whatever can be refused is refused here, before anything is written.
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { InputError } from '../../env/errors.ts';
import { loadModelNotes, MODEL_FILE } from '../../models/load.node.ts';
import { loadPlugins } from '../../scenarios/plugins.ts';
import { parseSettings } from '../learners/registry.ts';
import { mergeSettings, type Settings, type SettingsInput } from '../settings.ts';
import { doneOf, readCheckpoint } from './checkpoint.ts';
import type { Checkpoint, Progress } from './checkpoint-content.ts';
import { RUN_FILES, readRunConfig, readRunSettings } from './folder.ts';
import { modelNotes } from './learn.ts';
import { readMetrics } from './metrics-log.ts';
import { checkModules } from './origin.ts';
import { firstCheckpoint } from './prepare.ts';
import { learnerOf } from './run-state.ts';

/** Of a whole run, in either unit. */
export type Length = Pick<SettingsInput, 'steps' | 'minutes'>;

/** A run that died before its first checkpoint has left nothing that starting again could destroy. */
async function restart(folder: string, length: Length): Promise<Checkpoint> {
  const config = await readRunConfig(folder);
  const hasWork = [MODEL_FILE, RUN_FILES.report].some((name) => existsSync(join(folder, name)));
  if (hasWork || (await readMetrics(folder)).length > 0)
    throw new InputError(`${folder} has no ${RUN_FILES.checkpoint}. To train its model further, use --from.`);
  return firstCheckpoint(mergeSettings(config, length));
}

/** A model that was copied into the folder would be written over at the first save. */
async function checkModelIsOwn(folder: string, state: Checkpoint): Promise<void> {
  const file = join(folder, MODEL_FILE);
  // One that cannot be read is no loss, and the run writes it anew.
  const found = await loadModelNotes(file).catch(() => undefined);
  const { seed, scenarios, steps } = modelNotes(state);
  if (found && !(found.seed === seed && found.scenarios === scenarios && Number(found.steps) <= Number(steps)))
    throw new InputError(`${file} does not come from the checkpoint beside it, and would be replaced. Move it away.`);
}

/** The settings as `config.yaml` now has them. Only the length can still change. */
async function editedSettings(folder: string, { settings }: Checkpoint): Promise<Settings> {
  const file = join(folder, RUN_FILES.settings);
  if (!existsSync(file)) return settings;
  const edited = await readRunSettings(folder);
  const changes = Object.keys({ ...settings, ...edited })
    .filter((name) => name !== 'steps' && name !== 'minutes' && !isDeepStrictEqual(edited[name], settings[name]))
    .map((name) => `${name} was ${JSON.stringify(settings[name]) ?? 'not set'}`);
  if (changes.length === 0) return edited;
  throw new InputError(
    `${file} has been edited (${changes.join('; ')}), and a run can change only its length. ` +
      'Put it back, or give the new settings to a new run with --from.',
  );
}

/** The schedules go on as if the run had had this length from the start. */
function withLength(state: Checkpoint, { steps, minutes }: Length): Checkpoint {
  if (steps === state.settings.steps && minutes === state.settings.minutes) return state;
  const settings = { ...state.settings, steps, minutes };
  const rescaled = (progress: Progress) => ({ ...progress, done: doneOf(settings, progress) });
  const progress = rescaled(state.progress);
  if (progress.done === 1)
    throw new InputError(
      `The run has had ${progress.steps} steps in ${(progress.seconds / 60).toFixed(2)} minutes. ` +
        'A new length is that of the whole run, so it must be more.',
    );
  const origin = { ...state.origin, lengthenedAt: [...state.origin.lengthenedAt, progress.steps] };
  return { ...state, settings, origin, progress, scored: rescaled(state.scored) };
}

export async function resumedCheckpoint(folder: string, length: Length): Promise<Checkpoint> {
  const state = await readCheckpoint(join(folder, RUN_FILES.checkpoint));
  if (!state) return restart(folder, length);
  const settings = parseSettings(await editedSettings(folder, state), length);
  await checkModelIsOwn(folder, state);
  await checkModules(state);
  await loadPlugins(state.battles.set.plugins);
  const resumed = withLength(state, settings);
  if (resumed !== state) (await learnerOf(state)).check?.(resumed.settings, state.learner.model.architecture);
  return resumed;
}
