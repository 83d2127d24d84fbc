// What more cores would give. A run's tasks are made for that many threads, run one at a time, and timed.
import { counted } from '../../env/text.ts';
import { loadLearner } from '../../training/learners/registry.ts';
import { advance, trainerOf } from '../../training/learners/trainer.ts';
import { firstCheckpoint } from '../../training/run/prepare.ts';
import type { SettingsInput } from '../../training/settings.ts';
import { createPool, type Pool } from '../../workers/pool.ts';
import { type Benchmark, type Figure, median } from './benchmark.ts';

const CORES = [1, 2, 8, 32];
const RECIPES: Record<string, { settings: SettingsInput; warmUps: number; updates: number }> = {
  quick: { settings: {}, warmUps: 20, updates: 7 },
  general: { settings: { preset: 'general', bothWays: false }, warmUps: 2, updates: 1 },
  imitation: { settings: { learner: 'imitation', teacher: 'tactician', encoding: 'tactics' }, warmUps: 3, updates: 3 },
};

/** How long tasks of these lengths take, when each goes to the first thread that is free. */
function spanOf(tasks: number[], threads: number): number {
  const ends = new Array<number>(threads).fill(0);
  for (const ms of tasks) ends[ends.indexOf(Math.min(...ends))] += ms;
  return Math.max(...ends);
}

/**
 * A pool of one thread that claims to have more. Tasks that are asked for together make a wave. A task's time is its
 * round trip, less what this thread spent meanwhile on sending and receiving, which more workers would not shorten.
 */
function timedPool(thread: Pool, size: number) {
  const waves: number[][] = [];
  let queue: Promise<unknown> = Promise.resolve();
  let waiting = 0;
  const run: Pool['run'] = (kind, input, options) => {
    if (waiting++ === 0) waves.push([]);
    const result = queue.then(async () => {
      const mark = performance.eventLoopUtilization();
      const answer = await thread.run(kind, input, options);
      waves[waves.length - 1].push(performance.eventLoopUtilization(mark).idle);
      waiting--;
      return answer as never;
    });
    queue = result;
    return result;
  };
  return { pool: { size, run, close: async () => {} }, waves };
}

async function figuresOf(name: string, scenario: string, seconds: number): Promise<Figure[]> {
  const { settings: recipe, warmUps, updates } = RECIPES[name];
  const { settings, battles, learner: state } = await firstCheckpoint({ ...recipe, scenario });
  const learner = await loadLearner(settings.learner);
  const thread = createPool({ workers: 1 });

  /** The seconds that the next update would take, and its steps. */
  async function updateOn(cores: number) {
    const { pool, waves } = timedPool(thread, Math.min(cores, settings.shards));
    const [before, mark] = [state.steps, performance.eventLoopUtilization()];
    await advance(learner, state, trainerOf(settings, battles, pool), 0);
    const { active } = performance.eventLoopUtilization(mark);
    const ms = waves.reduce((sum, wave) => sum + spanOf(wave, pool.size), active);
    return { seconds: ms / 1000, steps: state.steps - before };
  }

  try {
    const first = [];
    while (first.length < warmUps) first.push((await updateOn(1)).seconds);
    const rates = CORES.map((): number[] => []);
    for (let round = 0; round < updates * seconds; round++)
      for (const [place, cores] of CORES.entries()) {
        const update = await updateOn(cores);
        rates[place].push(update.steps / update.seconds);
      }
    const figures = CORES.map((cores, place) => ({
      name: `${name}, ${settings.shards} shards, ${counted(cores, 'core')}, projected`,
      value: median(rates[place]),
      unit: 'decisions/s',
    }));
    if (name !== 'quick') return figures;
    const start = first.reduce((sum, each) => sum + each) - warmUps * median(first.slice(warmUps / 2));
    return [...figures, { name: "quick, a worker's start and warm-up", value: start, unit: 's' }];
  } finally {
    await thread.close();
  }
}

export const scaling: Benchmark = async ({ scenarioName, seconds }) => {
  const figures: Figure[] = [];
  for (const name of Object.keys(RECIPES)) figures.push(...(await figuresOf(name, scenarioName, seconds)));
  return figures;
};
