import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { CANDIDATE_LAYOUT } from '../../env/index.ts';
import { loadScenarioSet } from '../../scenarios/index.ts';
import {
  createInlinePool,
  createLearner,
  createPool,
  createRedisPool,
  parseSettings,
  playMatch,
  playTournament,
  resumeTraining,
  train,
  update,
} from '../../training/index.ts';
import { eventually, SMALL, test } from './support.ts';

const modelOf = async (site, name, settings, options) =>
  readFileSync((await train(settings, { ...options, out: join(site.folder, name) })).model, 'base64');

/** A function that kills the process of a worker started with DOOMED, at its 150th call there. */
const DOOM = `let calls = 0;
  const doom = () => process.env.DOOMED && ++calls === 150 && process.kill(process.pid, 'SIGKILL');`;

test('two runs and a tournament share a Redis, give the local results, and leave no work in it', async ({
  site,
  expect,
}) => {
  const workers = [await site.worker(), await site.worker()];
  const mixed = { scenario: ['cannae', 'generated'], opponents: { self: 1, past: 1, aggressor: 1 }, pastEvery: 2 };
  const all = (name, options) =>
    Promise.all([
      modelOf(site, `${name}-1`, { ...SMALL, ...mixed, shards: 3, epochs: 2, finalGames: 2 }, options),
      modelOf(site, `${name}-2`, { ...SMALL, steps: 601 }, options),
      playTournament(['general', 'level1', 'search:simulations=8', 'imperator:simulations=8'], {
        games: 2,
        maxTurns: 4,
        ...options,
      }),
    ]);
  expect(await all('remote', site.remote)).toEqual(await all('local', { workers: 1 }));

  for (const { stop } of workers) await stop();
  expect(workers.map(({ child }) => child.exitCode)).toEqual([0, 0]);
  const keys = await site.client.keys('*');
  expect(keys.filter((key) => !/^acies:queue-\w+:(meta|id|events|marker|stalled-check)$/.test(key))).toEqual([]);
  expect(await site.client.xlen(keys.find((key) => key.endsWith(':events')))).toBeLessThan(10);
});

test('each version of the weights is stored once, and no features are', async ({ site, expect }) => {
  await site.worker();
  const monitor = await site.client.monitor();
  const commands = [];
  monitor.on('monitor', (_, [name, key, value = '']) => commands.push({ name, key, size: value.length }));
  await modelOf(site, 'run', { ...SMALL, steps: 4000, horizon: 400, minibatch: 800, width: 4 }, site.remote);
  await eventually(() =>
    expect(commands.some(({ name, key }) => name === 'unlink' && key.endsWith('replies'))).toBe(true),
  );
  monitor.disconnect();
  const weights = (name) => commands.filter((each) => each.name === name && each.key.includes(':weights:'));
  // Updates of three minibatches and of two. The weights that the last step leaves are not sent.
  expect([weights('set').length, weights('get').length]).toEqual([5, 5]);
  // The features of one gradient task are some 1,400 KB.
  expect(Math.max(...commands.map(({ size }) => size))).toBeLessThan(60_000);
});

test('a worker killed in the middle of a rollout changes nothing', async ({ site, expect }) => {
  const lead = site.write('lead.mjs', `${DOOM} export default ({ state, seat }) => (doom(), state.banners(seat));`);
  const doomed = await site.worker({ plugins: [lead], env: { DOOMED: '1' } });
  await site.worker({ plugins: [lead] });
  const settings = { ...SMALL, lead };
  expect(await modelOf(site, 'remote', settings, site.remote)).toBe(
    await modelOf(site, 'local', settings, { workers: 1 }),
  );
  expect(doomed.child.signalCode).toBe('SIGKILL');
});

test('nor does one killed in the middle of a game, whose successor comes later', async ({ site, expect }) => {
  const bot = site.write(
    'bot.mjs',
    `${DOOM} export default { act: (view, rng) => (doom(), rng.pick(view.legalActions())) };`,
  );
  const doomed = await site.worker({ plugins: [bot], env: { DOOMED: '1' } });
  const options = { games: 40, maxTurns: 30 };
  const remote = playMatch(bot, 'random', { ...options, ...site.remote });
  await eventually(() => expect(site.notices.join()).toContain('has no worker'));
  expect(doomed.child.signalCode).toBe('SIGKILL');
  await Promise.all([site.worker({ plugins: [bot] }), site.worker({ plugins: [bot] })]);
  expect(await remote).toEqual(await playMatch(bot, 'random', { ...options, workers: 1 }));
});

test('samples that die with their worker, between two gradients, are made again', async ({ site, expect }) => {
  const first = await site.worker();
  const settings = parseSettings(SMALL);
  const arena = { set: await loadScenarioSet(['zela']), maxTurns: 20 };
  const [remote, local] = [await createRedisPool(site.remote), createPool({ workers: 1 })];
  let gradients = 0;
  async function run(kind, input, options) {
    const result = remote.run(kind, input, options);
    if (input.task === 'gradient' && ++gradients === 4) await first.stop('SIGKILL').then(() => site.worker());
    return result;
  }
  const learners = [{ run, size: 2 }, local].map(async (pool) => {
    const learner = createLearner(settings, CANDIDATE_LAYOUT);
    for (const progress of [0, 0.5]) await update(learner, { settings, arena, pool }, progress);
    return learner;
  });
  const [found, wanted] = await Promise.all(learners).finally(() => Promise.all([remote.close(), local.close()]));
  expect(found).toEqual(wanted);
  expect(first.child.signalCode).toBe('SIGKILL');
});

test('a run goes on when Redis restarts empty, and resumes when it stayed away too long', async ({ site, expect }) => {
  const worker = await site.worker();
  const out = join(site.folder, 'remote');
  const settings = { ...SMALL, checkpointSeconds: 0 };
  let { server } = site;
  const killAt =
    (at) =>
    ({ steps }) =>
      steps === at && setTimeout(() => server.stop('SIGKILL'), 3);

  const stopped = train(settings, { ...site.remote, redisWait: 1, out, onProgress: killAt(600) });
  await expect(stopped).rejects.toThrow(/has not answered.*is intact/s);
  server = await site.startServer();
  const resumed = resumeTraining(out, { ...site.remote, onProgress: killAt(1500) });
  await eventually(() => expect(site.notices.join()).toContain('does not answer'));
  await site.startServer();
  expect(readFileSync((await resumed).model, 'base64')).toBe(await modelOf(site, 'local', settings, { workers: 1 }));
  expect(worker.output()).toMatch(/does not answer.*is back/s);
});

test('a worker stops a task whose run has gone', async ({ site, expect }) => {
  await site.worker();
  const pool = await createRedisPool(site.remote);
  const endless = playMatch('search:ms=1000', 'search:ms=1000', { pool, games: 2 }).catch((error) => error.message);
  await eventually(async () => expect(await site.client.keys('*:lock')).toHaveLength(1));
  await pool.close();
  expect(await endless).toBe('The pool is closed.');
  expect(await playMatch('aggressor', 'random', { ...site.remote, games: 4 })).toEqual(
    await playMatch('aggressor', 'random', { pool: createInlinePool(), games: 4 }),
  );
});

test('a match makes use of workers that join after its start', async ({ expect }) => {
  const inline = createInlinePool();
  let [running, most] = [0, 0];
  const pool = {
    ...inline,
    async run(kind, input) {
      most = Math.max(most, ++running);
      pool.size = 3;
      return inline.run(kind, input).finally(() => running--);
    },
  };
  const match = (pool) => playMatch('aggressor', 'random', { pool, games: 20, maxTurns: 5 });
  expect([await match(pool), most]).toEqual([await match(inline), 3]);
});
