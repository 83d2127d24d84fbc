// Redis as hosts set it up, and as it fails.
import { appendFileSync, cpSync, mkdirSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { packageFile } from '../../env/package.node.ts';
import { freePort } from '../../scripts/bench/machines.ts';
import { createRedisPool, playMatch } from '../../training/index.ts';
import { eventually, test } from './support.ts';

const MATCH = ['eval', 'random', 'random', '--games', '2', '--max-turns', '4', '--json'];

const setting = (name, refusing, usual) => (client, refuses) => client.config('SET', name, refuses ? refusing : usual);
const REFUSALS = {
  OOM: setting('maxmemory', 1, 0),
  NOREPLICAS: setting('min-replicas-to-write', 1, 0),
  NOPERM: (client, refuses) => client.acl('SETUSER', 'default', refuses ? '-@write' : '+@all'),
};

test('work goes on after refused writes', async ({ site, expect }) => {
  await site.worker();
  const pool = await createRedisPool(site.remote);
  try {
    for (const [cause, refuse] of Object.entries(REFUSALS)) {
      await refuse(site.client, true);
      const echo = pool.run('echo', cause);
      await Promise.race([echo, sleep(700)]);
      await refuse(site.client, false);
      expect(await echo).toBe(cause);
    }
  } finally {
    await pool.close();
  }
});

test('writes that stay refused end the work after the wait, with the reason', async ({ site, expect }) => {
  await REFUSALS.OOM(site.client, true);
  await expect(createRedisPool({ ...site.remote, redisWait: 3 })).rejects.toThrow(/refused commands for \d+ s: OOM/);
  expect(site.notices.at(-1)).toMatch(/refuses commands: OOM.* Waiting up to 3 s/);
});

test('cluster mode is refused at the start, by a worker and by a run', async ({ site, expect }) => {
  await site.server.stop();
  const bus = ['--cluster-port', String(await freePort()), '--cluster-config-file', join(site.folder, 'nodes.conf')];
  await site.startServer('--cluster-enabled', 'yes', ...bus);
  await expect(site.worker()).rejects.toThrow(/ended early:\nerror: Redis at .* is in cluster mode.*\n$/);
  await site.client.cluster('ADDSLOTSRANGE', 0, 16_383);
  await expect(createRedisPool(site.remote)).rejects.toThrow('is in cluster mode');
});

test('a Redis without INFO serves, with its URL in the environment', async ({ site, expect }) => {
  await site.server.stop();
  await site.startServer('--rename-command', 'INFO', '');
  const env = { ACIES_REDIS: site.url };
  await site.worker();
  const [remote, local] = [await site.acies(MATCH, env), await site.acies([...MATCH, '--workers', '1'], env)];
  expect(remote).toEqual({ status: 0, stdout: local.stdout, stderr: expect.stringMatching(/^Working through.*\n$/) });
  expect(local.stderr).toBe('');
});

test('a worker leaves on Ctrl-C after Redis has restarted with another password', async ({ site, expect }) => {
  await site.server.stop();
  const server = await site.startServer('--requirepass', 'old');
  const worker = await site.worker({ at: site.url.replace('//', '//:old@') });
  await server.stop();
  await site.startServer('--requirepass', 'new');
  await eventually(() => expect(worker.output()).toContain('WRONGPASS'));
  // By then BullMQ has given up its blocked read, and waits for a connection that never gets ready.
  await sleep(8000);
  await worker.stop('SIGINT');
  expect(worker.child.exitCode).toBe(0);
});

test('a worker on another build of the same version is refused, and one on a copy is not', async ({ site, expect }) => {
  const copy = join(site.folder, 'copy');
  const filter = (path) => !/dist.(types|browser|web)$/.test(path);
  for (const name of ['dist', 'package.json']) cpSync(packageFile(name), join(copy, name), { recursive: true, filter });
  symlinkSync(packageFile('node_modules'), join(copy, 'node_modules'));
  const bin = join(copy, 'dist/acies.js');
  const same = await site.worker({ bin });
  await (await createRedisPool(site.remote)).close();
  await same.stop();

  appendFileSync(join(copy, 'dist/worker.js'), '\nMath.tanh = Math.sign;\n');
  await site.worker({ bin });
  await expect(createRedisPool(site.remote)).rejects.toThrow('is refused: it has another build');
});

test('the files that a module imports are compared too', async ({ site, expect }) => {
  const botIn = (folder, place) => {
    mkdirSync(join(site.folder, folder));
    site.write(`${folder}/choice.mjs`, `export const place = ${place};`);
    const source =
      "import { place } from './choice.mjs'; export default { act: (view) => view.legalActions().at(place) };";
    return site.write(`${folder}/bot.mjs`, source);
  };
  const match = (bot) => playMatch(bot, 'random', { games: 2, maxTurns: 2, ...site.remote });
  await site.worker({ plugins: [botIn('worker', 0)] });
  await expect(match(botIn('other', -1))).rejects.toThrow('its bot.mjs differs');
  const same = botIn('same', 0);
  expect((await match(same)).games).toBe(2);
  site.write('worker/choice.mjs', 'export const place = -1;');
  await expect(match(same)).rejects.toThrow('bot.mjs has changed');
});
