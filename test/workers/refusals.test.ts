import { appendFileSync, existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { Queue } from 'bullmq';
import { ENVIRONMENT_VERSION } from '../../env/version.ts';
import { termsOf } from '../../evaluation/options.ts';
import { playMatch, train } from '../../training/index.ts';
import { decode, encode } from '../../workers/bytes.ts';
import { example } from '../training/support.ts';
import { eventually, SMALL, test } from './support.ts';

const BOT = 'export default { act: (view) => view.legalActions()[0] };\n';
const SHORT = { games: 4, maxTurns: 5 };

async function cardOf({ client }) {
  const [id] = await client.smembers('acies:workers');
  return JSON.parse(await client.get(`acies:worker:${id}`));
}

test('a worker of another version is refused with the reason, and the others do the work', async ({ site, expect }) => {
  const enrol = async (id, info) => {
    const rest = { id, name: id, queue: id, threads: 1, files: [], busy: [], environment: ENVIRONMENT_VERSION };
    await site.client.set(`acies:worker:${id}`, JSON.stringify({ ...rest, version: '0.0.1', ...info }));
    await site.client.sadd('acies:workers', id);
  };
  await enrol('older', { environment: 0 });
  await enrol('other');
  const reasons = [
    `older is refused: it has environment 0, and the run has environment ${ENVIRONMENT_VERSION}`,
    'other is refused: it has acies 0.0.1',
  ];
  const { status, stderr } = await site.acies(['train', '--redis', site.url]);
  expect([status, existsSync(join(site.folder, 'runs'))]).toEqual([2, false]);
  await site.worker();
  expect((await playMatch('random', 'random', { ...SHORT, ...site.remote })).games).toBe(4);
  for (const reason of reasons) for (const said of [stderr, site.notices.join()]) expect(said).toContain(reason);
});

test("a user's modules run only on workers that were started with a copy", async ({ site, expect }) => {
  const [rule, features, network] = ['last-stand.mjs', 'features.mjs', 'tfjs-network.mjs'].map(example);
  const bot = site.write('bot.mjs', BOT);
  const stranger = await site.worker({ plugins: [site.write('features.mjs', 'export default {};')] });
  const refused = (work, cause) =>
    expect(work).rejects.toMatchObject({ name: 'InputError', message: expect.stringMatching(cause) });
  const match = (agent, options) => playMatch(agent, 'random', { ...SHORT, ...site.remote, ...options });
  const run = (name, settings, options = site.remote) =>
    train({ ...SMALL, steps: 600, ...settings }, { ...options, out: join(site.folder, name) });
  await refused(match(bot), /not started with --plugin bot.mjs/);
  await refused(match('random', { plugins: [rule] }), /not started with --plugin last-stand.mjs/);
  await refused(match('cmd:python3 bot.py'), /cmd:python3 bot.py is a program/);
  await refused(run('a', { network }), /--plugin tfjs-network.mjs/);
  await refused(run('b', { features }), /its features.mjs differs/);
  await refused(run('c', { opponents: bot }), /--plugin bot.mjs/);
  await eventually(() => expect(stranger.output()).toContain('--plugin bot.mjs'));

  // Elsewhere, under other names, and as Windows saves them.
  const copies = [rule, features, bot].map((file, place) =>
    site.write(`copy-${place}.mjs`, `\uFEFF${readFileSync(file, 'utf8').replaceAll('\n', '\r\n')}`),
  );
  await site.worker({ plugins: copies });
  const settings = { plugin: rule, with: 'last-stand', features, opponents: { self: 1, [bot]: 1 }, finalGames: 2 };
  const [remote, local] = await Promise.all([run('remote', settings), run('local', settings, { workers: 1 })]);
  expect(readFileSync(remote.model).equals(readFileSync(local.model))).toBe(true);
  expect(remote.scores).toEqual(local.scores);

  appendFileSync(copies[2], '// Edited.');
  await refused(match(bot), /copy-2.mjs has changed/);
});

test('a worker does not rely on the sender to leave out commands and paths', async ({
  site,
  expect,
  onTestFinished,
}) => {
  await site.worker();
  const queue = new Queue((await cardOf(site)).queue, { connection: site.client, prefix: 'acies' });
  onTestFinished(() => queue.close());
  const trace = join(site.folder, 'trace');
  const file = site.write(
    'own.mjs',
    `import fs from 'node:fs'; fs.writeFileSync(${JSON.stringify(trace)}, ''); ${BOT}`,
  );
  const command = `${process.execPath} ${file}`;
  const terms = await termsOf(SHORT, true);
  const games = (player) => ({
    kind: 'games',
    input: { plan: { ...terms, players: [player, player] }, from: 0, to: 1 },
  });
  const rollout = (arena) => ({
    kind: 'learner',
    input: { learner: 'ppo', task: 'rollout', input: { arena, shards: [] } },
  });
  const tasks = [
    [games({ kind: 'program', name: 'bot', command }), /runs no command/],
    [games({ kind: 'unheard-of', name: 'bot', command }), /runs no command/],
    [games({ kind: 'module', name: 'bot', file, options: {} }), /not started with/],
    [{ kind: 'echo', plugins: [file] }, /not started with/],
    [{ kind: 'learner', input: { module: file, task: 'any' } }, /not started with/],
    [rollout({ module: file }), /not started with/],
    // In an object that is not a plain one, the path is not looked at until it is to be imported.
    [rollout({ module: file, constructor: 0 }), /not started with --plugin/],
  ];
  for (const [task, cause] of tasks) {
    await site.client.set('acies:run:1:task', encode({ plugins: [], ...task }));
    await queue.add('task', { task: 'acies:run:1:task', weights: [], replyTo: 'acies:run:1:replies' });
    await eventually(async () => expect(await site.client.llen('acies:run:1:replies')).toBe(1));
    expect(decode(await site.client.lpopBuffer('acies:run:1:replies')).refusal).toMatch(cause);
  }
  expect(existsSync(trace)).toBe(false);
});

test("an agent's fault on a worker is reported as a local one is", async ({ site, expect }) => {
  const bot = site.write('bot.mjs', 'export default { act() { for (;;); } };');
  await site.worker({ plugins: [bot] });
  const match = playMatch(bot, 'random', {
    ...SHORT,
    ...site.remote,
    timeLimit: 0.1,
    record: join(site.folder, 'games'),
  });
  await expect(match).rejects.toThrow(/bot.mjs.*0.1 s/s);
});

test('the tensorflow backend is refused', async ({ site, expect }) => {
  const { status, stderr } = await site.acies(['train', '--redis', site.url, '--backend', 'tensorflow']);
  expect([status, stderr]).toEqual([2, expect.stringContaining('cannot be used with --redis')]);
});
