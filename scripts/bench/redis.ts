import { Redis } from 'ioredis';
import type { PpoOwn, PpoSettings } from '../../training/learners/ppo/settings.ts';
import { parseSettings } from '../../training/learners/registry.ts';
import { firstCheckpoint } from '../../training/run/prepare.ts';
import { type TrainOptions, train } from '../../training/run/run.ts';
import { type Benchmark, type Figure, median } from './benchmark.ts';
import { inScratchFolder } from './command-line.ts';
import { freePort, startRedis, startWorker } from './machines.ts';

const ROUNDS = 5;

type Counters = Record<string, number>;

function cpuMs(): number {
  const { user, system } = process.cpuUsage();
  return (user + system) / 1000;
}

/** What the second half of a run uses for each update. The first half, in which workers start and compile, would hide the costs. */
async function warmCosts(settings: PpoSettings, options: TrainOptions, read = async (): Promise<Counters> => ({})) {
  const marks: Promise<Counters>[] = [];
  const onProgress: TrainOptions['onProgress'] = ({ done, steps }) => {
    if (done < (marks.length === 0 ? 0.5 : 1)) return;
    const own = { steps, ms: performance.now(), cpu: cpuMs() };
    marks.push(read().then((counters) => ({ ...own, ...counters })));
  };
  await inScratchFolder((out) => train(settings, { ...options, out, onProgress }));
  const [first, last] = await Promise.all(marks);
  const updates = (last.steps - first.steps) / (settings.games * settings.horizon);
  return Object.fromEntries(Object.keys(last).map((name) => [name, (last[name] - first[name]) / updates]));
}

async function costsThroughRedis(settings: PpoSettings): Promise<Counters> {
  const port = await freePort();
  const started = [await startRedis('--port', String(port))];
  const url = `redis://127.0.0.1:${port}`;
  const client = new Redis(url);
  try {
    for (const _ of ['one', 'other']) started.unshift(await startWorker(url));
    return await warmCosts(settings, { redis: url, onNotice: () => {} }, async () => {
      const info = await client.info();
      const stat = (name: string) => Number(info.match(new RegExp(`^${name}:(.*)`, 'm'))?.[1]);
      return {
        redisCpu: 1000 * (stat('used_cpu_sys') + stat('used_cpu_user')),
        bytesIn: stat('total_net_input_bytes'),
        bytesOut: stat('total_net_output_bytes'),
      };
    });
  } finally {
    client.disconnect();
    for (const each of started) await each.stop();
  }
}

/** `quick` on two local threads and on two single-thread workers, in turn. Redis and all the rest share this machine. */
export const redis: Benchmark = async ({ scenarioName, seconds }) => {
  const { games, horizon } = parseSettings<PpoOwn>();
  const steps = games * horizon * 2 * Math.ceil(16 * seconds);
  const settings = (await firstCheckpoint({ scenario: scenarioName, steps, curveGames: 0, finalGames: 0 }))
    .settings as PpoSettings;
  const rounds: { local: Counters; remote: Counters }[] = [];
  while (rounds.length < ROUNDS)
    rounds.push({ remote: await costsThroughRedis(settings), local: await warmCosts(settings, { workers: 2 }) });
  const figure = (name: string, unit: string, read: (round: (typeof rounds)[0]) => number): Figure => ({
    name,
    unit,
    value: median(rounds.map(read)),
  });
  return [
    figure('Training once warm, 2 local workers', 'decisions/s', ({ local }) => (1000 * local.steps) / local.ms),
    figure('Training once warm, 2 workers on Redis', 'decisions/s', ({ remote }) => (1000 * remote.steps) / remote.ms),
    figure('Training, Redis over local', 'times', ({ local, remote }) => local.ms / remote.ms),
    figure('An update, in the trainer', 'CPU ms', ({ remote }) => remote.cpu),
    figure('An update, in Redis', 'CPU ms', ({ remote }) => remote.redisCpu),
    figure('An update, into Redis', 'KB', ({ remote }) => remote.bytesIn / 1000),
    figure('An update, out of Redis', 'KB', ({ remote }) => remote.bytesOut / 1000),
  ];
};
