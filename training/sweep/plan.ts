// From a grid to the list of a sweep's runs. Whatever can be refused is refused here, before anything is written.
import { join } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import * as z from 'zod';
import { InputError, messageOf } from '../../env/errors.ts';
import { readText } from '../../env/files.node.ts';
import type { Checkpoint } from '../run/checkpoint-content.ts';
import { contentsOf } from '../run/origin.ts';
import { firstCheckpoint } from '../run/prepare.ts';
import { mergeSettings, type SettingsInput } from '../settings.ts';
import { onTrack, TRACKS, type TrackName } from './tracks.ts';

export const PLAN_FILE = 'sweep.json';
const PLAN_FORMAT = 1;
const MAX_PLAN_BYTES = 2 ** 24;
const MAX_CELLS = 256;
const MAX_SEEDS = 100;
const DEFAULT_SEEDS = 3;

/** By setting, the values to try. `null` leaves the setting as it would be without the grid. */
export type Grid = Record<string, unknown[]>;

export interface SweepDesign {
  grid?: Grid;
  /** How many, counted on from the setting `seed`. */
  seeds?: number;
  /** Scores each model by the suite, in place of its run's final matches. */
  suite?: boolean;
  /** Trains within that track of the benchmark, and scores by the suite. */
  track?: TrackName;
}

const anyValues = z.record(z.string(), z.unknown());
const planSchema = z.object({
  format: z.literal(PLAN_FORMAT),
  firstSeed: z.int().min(0),
  seeds: z.int().min(1).max(MAX_SEEDS),
  suite: z.boolean(),
  track: z.enum(Object.keys(TRACKS) as TrackName[]).optional(),
  /** Each has its values in the grid, all that its runs are given, and fingerprints of the files that those name. */
  cells: z
    .array(z.object({ values: anyValues, settings: anyValues, contents: z.record(z.string(), z.string()) }))
    .min(1),
});

export type SweepPlan = z.output<typeof planSchema>;
export type Cell = SweepPlan['cells'][number];

export const valueText = (value: unknown) =>
  value === null
    ? 'default'
    : typeof value === 'object' && !Array.isArray(value)
      ? JSON.stringify(value)
      : String(value);

export function labelOf({ values }: Pick<Cell, 'values'>): string {
  return (
    Object.entries(values)
      .map(([name, value]) => `${name}=${valueText(value)}`)
      .join(' ') || 'all runs'
  );
}

/** The cell's number comes first, since two labels can make one name. */
export function runFolderOf(plan: SweepPlan, cell: Cell, seed: number): string {
  const name = labelOf(cell)
    .replace(/[^\w.]+/g, '-')
    .slice(0, 60)
    .replace(/[.-]+$/, '');
  return join(`${plan.cells.indexOf(cell) + 1}-${name}`, `seed-${seed}`);
}

export function checkSeeds(seeds: number, least = 1): number {
  if (Number.isInteger(seeds) && seeds >= least && seeds <= MAX_SEEDS) return seeds;
  throw new InputError(`The number of seeds must be from ${least} to ${MAX_SEEDS}, not ${seeds}.`);
}

function combinationsOf(grid: Grid): Cell['values'][] {
  let combinations: Cell['values'][] = [{}];
  for (const [name, values] of Object.entries(grid)) {
    if (name === 'seed') throw new InputError('A sweep repeats every cell over its seeds, so give --seeds instead.');
    if (!Array.isArray(values) || values.length === 0)
      throw new InputError(`The grid needs a list of values for ${name}.`);
    if (combinations.length * values.length > MAX_CELLS) throw new InputError(`A grid has at most ${MAX_CELLS} cells.`);
    combinations = combinations.flatMap((earlier) => values.map((value) => ({ ...earlier, [name]: value ?? null })));
  }
  return combinations;
}

async function checkedStart(values: Cell['values'], settings: SettingsInput, suite: boolean): Promise<Checkpoint> {
  try {
    const start = await firstCheckpoint(settings);
    if (!suite && start.settings.finalGames === 0)
      throw new InputError('A sweep compares the final matches of its runs, so finalGames cannot be 0.');
    return start;
  } catch (error) {
    if (!(error instanceof InputError) || Object.keys(values).length === 0) throw error;
    throw new InputError(`With ${labelOf({ values })}: ${error.message}`);
  }
}

export async function planOf(given: SettingsInput, design: SweepDesign): Promise<SweepPlan> {
  const { grid = {}, track } = design;
  const seeds = checkSeeds(design.seeds ?? DEFAULT_SEEDS);
  const suite = Boolean(design.suite || track);
  const cells: Cell[] = [];
  const starts: Checkpoint['settings'][] = [];
  for (const values of combinationsOf(grid)) {
    const chosen = Object.fromEntries(Object.entries(values).filter(([, value]) => value !== null));
    const asked = mergeSettings(suite ? { finalGames: 0 } : {}, given, chosen);
    const settings = track === undefined ? asked : onTrack(track, asked);
    const start = await checkedStart(values, settings, suite);
    const twin = cells[starts.findIndex((other) => isDeepStrictEqual(other, start.settings))];
    if (twin) throw new InputError(`${labelOf(twin)} and ${labelOf({ values })} come to the same settings.`);
    starts.push(start.settings);
    cells.push({ values, settings, contents: contentsOf(start) });
  }
  return { format: PLAN_FORMAT, firstSeed: starts[0].seed, seeds, suite, track, cells };
}

/** The seeds of a cell must differ in nothing else, however much later one of them is trained. */
export async function checkUnchanged({ settings, contents }: Cell): Promise<void> {
  const now = contentsOf(await firstCheckpoint(settings));
  const changed = Object.keys(contents).find((name) => contents[name] !== now[name]);
  if (changed)
    throw new InputError(`What ${changed} names has changed since the sweep began. Put it back, or start a new sweep.`);
}

export function readPlan(folder: string): SweepPlan {
  try {
    const { data, error } = planSchema.safeParse(JSON.parse(readText(join(folder, PLAN_FILE), MAX_PLAN_BYTES)));
    if (error) throw new Error(`its ${error.issues[0].path.join('.') || 'content'} is wrong`);
    return data;
  } catch (error) {
    throw new InputError(
      `${folder} is not the folder of a sweep, as its ${PLAN_FILE} cannot be read: ${messageOf(error)}.`,
    );
  }
}
