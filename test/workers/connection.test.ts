import { execFileSync } from 'node:child_process';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { freePort } from '../../scripts/bench/machines.ts';
import { createRedisPool } from '../../training/index.ts';
import { test } from './support.ts';

const SECRET = 'hunter2';
const MATCH = ['eval', 'aggressor', 'random', '--games', '4', '--json'];

test('TLS and a password work, and the password is written nowhere', async ({ site, expect }) => {
  const [key, certificate] = ['key.pem', 'certificate.pem'].map((name) => join(site.folder, name));
  const request =
    'req -x509 -nodes -newkey ec -pkeyopt ec_paramgen_curve:P-256 -subj /CN=test -addext subjectAltName=IP:127.0.0.1';
  execFileSync('openssl', [...request.split(' '), '-keyout', key, '-out', certificate], { stdio: 'pipe' });
  const port = await freePort();
  const password = `${SECRET}/#@`;
  await site.server.stop();
  const tls = [
    '--tls-port',
    `${port}`,
    '--tls-cert-file',
    certificate,
    '--tls-key-file',
    key,
    '--tls-auth-clients',
    'no',
  ];
  await site.startServer(
    ...tls,
    '--requirepass',
    password,
    '--user',
    'team',
    'on',
    `>${password}`,
    '~acies:*',
    '+@all',
  );
  const at = `rediss://team:${encodeURIComponent(password)}@127.0.0.1:${port}/3`;
  const env = { NODE_EXTRA_CA_CERTS: certificate };
  const worker = await site.worker({ at, env });

  const training = await site.acies(
    ['train', '--steps', '500', '--out', 'run', '--json', '--redis', at, '--set', 'finalGames=2'],
    env,
  );
  expect(JSON.parse(training.stdout).steps).toBe(500);
  const match = await site.acies([...MATCH, '--redis', at.replace('team', '')], env);
  expect(match.stdout).toBe((await site.acies([...MATCH, '--workers', '1'])).stdout);

  const wrong = [
    [at, {}, 1, /self.signed certificate/],
    [at.replace('rediss', 'redis'), {}, 1, /cannot be reached.*rediss/],
    [at.replace(SECRET, `${SECRET}x`), env, 2, /WRONGPASS/],
    [at.replace('/3', '/99'), env, 2, /DB index is out of range/],
    [site.url, {}, 2, /NOAUTH/],
  ];
  const outputs = [training, match];
  for (const [url, env, status, cause] of wrong) {
    outputs.push(await site.acies(['worker', '--redis', url], env));
    expect(outputs.at(-1)).toEqual({ status, stdout: '', stderr: expect.stringMatching(cause) });
    expect(outputs.at(-1).stderr).toMatch(/^error: .*\n$/);
  }
  const files = readdirSync(join(site.folder, 'run')).map((name) =>
    readFileSync(join(site.folder, 'run', name), 'latin1'),
  );
  expect(JSON.stringify([outputs, worker.output(), files])).not.toContain(SECRET);
});

test('a wrong URL is refused without being repeated', async ({ expect }) => {
  const host = '127.0.0.1:1';
  for (const redis of [
    '',
    host,
    `http://:${SECRET}@${host}`,
    `redis://:${SECRET}#@${host}`,
    `redis://:${SECRET}%@${host}`,
    `redis://${host}/${SECRET}`,
    `redis://${host}?password=${SECRET}`,
  ]) {
    const error = await createRedisPool({ redis }).catch((error) => error);
    expect([error.name, error.message]).toEqual(['InputError', expect.stringMatching(/^A Redis URL is/)]);
    expect(error.message).not.toContain(SECRET);
  }
});

test('no worker, and then no Redis, each get a message and exit 1', async ({ site, expect }) => {
  const tournament = ['tournament', 'random', 'aggressor', '--redis', site.url, '--redis-wait', '1'];
  expect(await site.acies(tournament)).toEqual({
    status: 1,
    stdout: '',
    stderr: expect.stringMatching(/has no worker. Start one.*\nerror: .* has had no worker for 1 second.\n$/),
  });
  await site.server.stop();
  const unreachable = new RegExp(
    `^error: Redis at 127.0.0.1:${site.port} cannot be reached: connect ECONNREFUSED.*\n$`,
  );
  for (const words of [tournament, ['train', '--redis', site.url]])
    expect(await site.acies(words)).toMatchObject({ status: 1, stderr: expect.stringMatching(unreachable) });
  expect(readdirSync(site.folder)).toEqual([]);
});

test('without the flag, nothing of Redis is loaded', async ({ site, expect }) => {
  const spy = site.write('spy.cjs', "process.on('exit', () => console.error(Object.keys(require.cache).join()));");
  const loaded = async (...words) => (await site.acies(words, { NODE_OPTIONS: `--require ${spy}` })).stderr;
  expect(await loaded('train', '--steps', '100', '--workers', '1', '--set', 'finalGames=2')).not.toMatch(
    /ioredis|bullmq/,
  );
  expect(await loaded(...MATCH, '--redis', 'wrong')).toMatch(/ioredis/);
});
