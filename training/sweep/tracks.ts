// The benchmark's budgets for training. Results are cited by them, so the limits never change within a version of the suite.
import { InputError } from '../../env/errors.ts';
import { withCommas } from '../../env/text.ts';
import { SUITE } from '../../evaluation/suite.ts';
import { learnerNameIn } from '../learners/registry.ts';
import { mergeSettings, type SettingsInput } from '../settings.ts';

/** A run of a track keeps within both limits. */
export const TRACKS = {
  short: { cpuMinutes: 2, steps: 5_000_000 },
  long: { cpuMinutes: 20, steps: 50_000_000 },
};
export type TrackName = keyof typeof TRACKS;

/** By built-in learner, the steps that fit in a CPU minute on the machine of docs/results.md. */
const STEPS_A_CPU_MINUTE: Record<string, number | undefined> = { ppo: 2_000_000, imitation: 280_000, value: 750_000 };
const TEACHING: SettingsInput = { teacher: 'tactician', encoding: 'tactics' };

/** These would bring in other battles or earlier training, or make the length depend on the machine. */
const RULED_OUT = ['scenario', 'with', 'without', 'plugin', 'from', 'records', 'rival', 'minutes'];

export function onTrack(name: TrackName, given: SettingsInput): SettingsInput {
  if (!Object.hasOwn(TRACKS, name))
    throw new InputError(`A track is ${Object.keys(TRACKS).join(' or ')}, not "${name}".`);
  const track = TRACKS[name];
  const unfit = RULED_OUT.find((setting) => [given[setting] ?? []].flat().length > 0);
  if (unfit)
    throw new InputError(
      `A track trains from random weights on ${SUITE.sets.seen}, for a number of steps. Leave out ${unfit}.`,
    );
  const learner = learnerNameIn(given).trim().toLowerCase();
  const steps = given.steps ?? track.cpuMinutes * (STEPS_A_CPU_MINUTE[learner] ?? 0);
  if (!(steps > 0 && steps <= track.steps))
    throw new InputError(
      `On the ${name} track, give --steps: as many as fit in ${track.cpuMinutes} CPU minutes, and at most ${withCommas(track.steps)}.`,
    );
  return mergeSettings(learner === 'imitation' ? TEACHING : {}, given, { scenario: SUITE.sets.seen, steps });
}
