// What the run loop gives every learner, and what imitation and the example learn.
import { readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, describe, expect, test } from 'vitest';
import { loadModel, makeModel, saveModel } from '../../models/index.ts';
import { compareRuns, playMatch, resumeTraining, train } from '../../training/index.ts';
import { firstCheckpoint } from '../../training/run/prepare.ts';
import { acies, example, metricsIn, modelIn, newFolder, stopAfter } from './support.ts';

const RECORDS = join(process.env.TMPDIR, 'lessons');
const SMALL = { steps: 600, width: 8, finalGames: 0 };
const REINFORCE = example('reinforce.mjs');

beforeAll(() => playMatch('aggressor', 'random', { scenario: 'ticinus', games: 8, record: RECORDS, workers: 1 }));

describe.each([
  [
    'imitation of a teacher',
    { learner: 'imitation', teacher: 'aggressor', lesson: 200, minibatch: 100, optimiser: 'soap' },
  ],
  [
    'imitation of records',
    { learner: 'imitation', records: RECORDS, lesson: 200, network: example('attention-network.mjs') },
  ],
  [
    'value',
    {
      learner: 'value',
      scenario: ['zela', 'generated'],
      width: 32,
      steps: 2000,
      positions: 400,
      minibatch: 64,
      gameTurns: 8,
      replay: 900,
    },
  ],
  ["a user's module", { learner: REINFORCE, games: 2, maxTurns: 16 }],
])('%s', (_, own) => {
  test('gives the same model on any number of workers and across a resume, and is reported', async () => {
    const [whole, broken] = [newFolder(), newFolder()];
    await train({ ...SMALL, ...own }, { out: whole, workers: 2 });
    expect(await train({ ...SMALL, ...own }, { out: broken, workers: 1, ...stopAfter(1) })).toMatchObject({
      finished: false,
    });
    const early = modelIn(broken);
    expect(await resumeTraining(broken, { workers: 1 })).toMatchObject({ finished: true });
    expect([modelIn(broken).equals(modelIn(whole)), modelIn(broken).equals(early)]).toEqual([true, false]);
    const { groups, page } = await compareRuns([whole, broken]);
    expect([groups.length, /losses\/(total|policy_loss)|Value loss/.test(page)]).toEqual([1, true]);
  });
});

test('the example learner is short, uses public names only, and works with every command', () => {
  const source = readFileSync(REINFORCE, 'utf8');
  expect(source.split('\n').length).toBeLessThan(100);
  expect(source.match(/(?<=from ')[^']+/g).filter((name) => !name.startsWith('acies/'))).toEqual([]);
  const cwd = newFolder();
  const run = (...words) => JSON.parse(acies(cwd, ...words, '--json').stdout);
  const first = run(
    'train',
    '--learner',
    REINFORCE,
    '--steps',
    '1',
    '--out',
    'run',
    '--set',
    'Discount="0.9"',
    'finalGames=2',
  );
  expect(first.settings).toMatchObject({ discount: 0.9, games: 4 });
  expect(first.settings).not.toHaveProperty('clip');
  expect(run('train', '--resume', 'run', '--steps', '20000').steps).toBeGreaterThanOrEqual(20_000);
  expect(run('report', 'run').groups).toHaveLength(1);
  const { out } = run('export', 'run');
  expect(run('eval', out, 'random', '--games', '20').score).toBeGreaterThan(0.7);
});

test('a pupil comes to agree with its teacher, and to play as well as it', async () => {
  const settings = {
    learner: 'imitation',
    teacher: 'aggressor',
    steps: 40_000,
    lesson: 4000,
    width: 32,
    finalGames: 0,
  };
  const { out } = await train(settings, { out: newFolder(), workers: 1 });
  const agreement = metricsIn(out).map((row) => row['charts/agreement']);
  expect(agreement.at(-1)).toBeGreaterThan(Math.max(0.6, agreement[0] + 0.1));
  expect((await playMatch(out, 'aggressor', { games: 100, workers: 1 })).score).toBeGreaterThan(0.3);
});

test("records bring their battles, and `player` keeps to one player's decisions", async () => {
  const agreementWith = async (player) => {
    const settings = {
      learner: 'imitation',
      records: RECORDS,
      player,
      steps: 6000,
      lesson: 1000,
      minibatch: 100,
      width: 16,
    };
    const { out, battles } = await train({ ...settings, finalGames: 0 }, { out: newFolder(), workers: 1 });
    expect(battles).toEqual(['ticinus']);
    return metricsIn(out).at(-1)['charts/agreement'];
  };
  expect(await agreementWith('aggressor')).toBeGreaterThan((await agreementWith('random')) + 0.15);
});

test('records that have changed since the run began are refused', async () => {
  const records = newFolder();
  await playMatch('random', 'random', { games: 2, maxTurns: 4, record: records, workers: 1 });
  const settings = { ...SMALL, learner: 'imitation', records, lesson: 100 };
  const { out } = await train(settings, { out: newFolder(), workers: 1, ...stopAfter(1) });
  rmSync(join(records, 'game-2.json'));
  expect(acies(out, 'train', '--resume', '.')).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('have changed'),
  });
});

test.each([
  ['no learner "dqn"', { learner: 'dqn' }],
  ['one of the settings teacher', { learner: 'imitation' }],
  ['one of the settings teacher', { learner: 'imitation', teacher: 'random', records: RECORDS }],
  ['unknown clip', { learner: 'imitation', teacher: 'random', clip: 0.1 }],
  ['unknown teacher', { teacher: 'random' }],
  ['unknown horizon', { learner: REINFORCE, horizon: 8 }],
  ['games: expected number', { learner: REINFORCE, games: 'many' }],
  ['preset general is for the learner ppo', { learner: 'imitation', teacher: 'random', preset: 'general' }],
  ['training cannot wait', { learner: 'imitation', teacher: 'cmd:cat' }],
  ['their own battles', { learner: 'imitation', records: RECORDS, scenario: 'zama' }],
  ['pupilShare needs a teacher', { learner: 'imitation', records: RECORDS, pupilShare: 0.5 }],
  ['Their players are: aggressor, random', { learner: 'imitation', records: RECORDS, player: 'hanno' }],
  ['"pieces" has pieces', { encoding: 'pieces' }],
])('a run is refused before it begins: %s', async (cause, settings) => {
  await expect(firstCheckpoint(settings)).rejects.toThrow(cause);
});

test.each([
  ['line 2: missing is not defined', 'export default { update() {\n  missing; } };', 2],
  [
    'line 2: missing is not defined',
    "export default { update: (_, { run }) => run('a', {}), tasks: { async a() {\n  missing; } } };",
    2,
  ],
  ['has no task "b"', "export default { update: (_, { run }) => run('b', {}) };", 2],
  ['must add a whole number above 0 to state.steps', 'export default { update() {} };', 1],
  ['must be plain data', 'export default { start: () => ({ act() {} }), update() {} };', 1],
  ['expected a function', 'export default {};', 2],
])("a fault in a user's learner is told with no stack: %s", (cause, source, status) => {
  const cwd = newFolder();
  writeFileSync(join(cwd, 'own.mjs'), source);
  const result = acies(cwd, 'train', '--learner', 'own.mjs', '--workers', '1');
  expect(result).toMatchObject({ status, stderr: expect.stringContaining(cause) });
  expect(result.stderr).not.toMatch(/^\s+at /m);
});

test("a plug-in's observation is trained on, played and exported", () => {
  const cwd = newFolder();
  const network = `export default { encoding: 'armies', network: (ops, { context, rows, units }) => ({
    logits: ops.dense('policy', rows, 1), values: ops.dense('value', ops.concat(context, ops.mean(units)), 1) }) };`;
  writeFileSync(join(cwd, 'own.mjs'), network);
  const plugin = ['--plugin', example('armies.mjs')];
  const settings = ['--set', 'network=own.mjs', 'finalGames=0'];
  expect(acies(cwd, 'train', '--steps', '50', '--out', 'run', '--export', ...plugin, ...settings).status).toBe(0);
  const match = (...words) =>
    acies(cwd, 'eval', ...words, 'random', '--games', '2', '--max-turns', '4', '--workers', '1');
  expect([match('run/opponent.mjs').status, match(...plugin, 'run').status]).toEqual([0, 0]);
  expect(match('run').stderr).toContain('There is no observation "armies"');
  expect(acies(cwd, 'export', 'run', '--format', 'onnx', ...plugin).status).toBe(0);
});

test('a model is saved where no other kind of file is', async () => {
  const file = join(newFolder(), 'models/mine.safetensors');
  for (const seed of [1, 2]) await saveModel(file, makeModel({ seed }));
  expect((await loadModel(file)).weights).toEqual(makeModel({ seed: 2 }).weights);
  writeFileSync(file, 'mine');
  await expect(saveModel(file, makeModel())).rejects.toThrow('what is there already');
  expect(readFileSync(file, 'utf8')).toBe('mine');
});
