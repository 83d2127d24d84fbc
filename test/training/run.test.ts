import { spawnSync } from 'node:child_process';
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { CANDIDATE_LAYOUT } from '../../env/index.ts';
import { loadScenario, loadScenarioSet, makeScenarioYaml } from '../../scenarios/index.ts';
import { createLearner, createPool, parseSettings, train, update } from '../../training/index.ts';
import { acies, metricsIn, newFolder } from './support.ts';

const SMALL = { steps: 3001, games: 7, horizon: 150, shards: 3, minibatch: 400, width: 8, finalGames: 0 };

test('the quick start learns, in both seats, and its export plays the same games', () => {
  const cwd = newFolder();
  // Without the reward for a lead, this seed learned to avoid all fighting.
  const { stdout } = acies(
    cwd,
    'train',
    '--steps',
    '300000',
    '--seed',
    '2',
    '--set',
    'finalGames=100',
    '--export',
    '--json',
  );
  const { steps, seconds, stepsPerSecond, scores, out, opponent } = JSON.parse(stdout);
  expect([steps, stepsPerSecond]).toEqual([300_000, steps / seconds]);
  for (const side of ['south', 'north']) {
    expect(scores.random.sides[side].score).toBeGreaterThan(0.95);
    expect(scores.aggressor.sides[side].score).toBeGreaterThan(0.5);
  }
  const replayed = JSON.parse(
    acies(cwd, 'eval', opponent, 'aggressor', '--games', '100', '--seed', '2', '--json').stdout,
  );
  expect(replayed.sides).toEqual(scores.aggressor.sides);

  const rows = metricsIn(join(cwd, out));
  expect(rows.flatMap(Object.values).every(Number.isFinite)).toBe(true);
  expect(Object.keys(rows.at(-2))).toEqual(expect.arrayContaining(['global_step', 'charts/SPS', 'losses/approx_kl']));
  expect([rows[0]['charts/shaping'], rows.at(-2)['charts/shaping']]).toEqual([2, expect.closeTo(0, 1)]);
  expect(rows.filter((row) => 'eval/aggressor' in row)).toHaveLength(10);
});

test('pool after pool in one process, the model depends on the seed and never on the workers', async () => {
  const settings = { ...SMALL, scenario: ['cannae', 'generated', 'zama'], epochs: 2, maxTurns: 15 };
  const modelOf = async (seed, workers) => {
    const { model, steps } = await train({ ...settings, seed }, { workers, out: newFolder() });
    expect(steps).toBe(SMALL.steps);
    return readFileSync(model);
  };
  const first = await modelOf(1, 2);
  expect(first.equals(await modelOf(1, 1))).toBe(true);
  expect(first.equals(await modelOf(1, 3))).toBe(true);
  // The seed is in the header too, so the weights are compared.
  expect(first.subarray(-500).equals((await modelOf(2, 2)).subarray(-500))).toBe(false);
});

test('a copy of the learner carries on in fresh threads as the original does', async () => {
  const settings = parseSettings(SMALL);
  const arena = { set: await loadScenarioSet(['zela']), maxTurns: 200 };
  const [pool, fresh] = [createPool({ workers: 1 }), createPool({ workers: 1 })];
  const learner = createLearner(settings, CANDIDATE_LAYOUT);
  await update(learner, { settings, arena, pool }, 0);
  const copy = structuredClone(learner);
  await update(learner, { settings, arena, pool }, 0.5);
  await update(copy, { settings, arena, pool: fresh }, 0.5);
  await Promise.all([pool.close(), fresh.close()]);
  expect(copy).toEqual(learner);
});

test('runs never overwrite, flags win over the config, and the saved settings repeat a run', () => {
  const cwd = newFolder();
  writeFileSync(join(cwd, 'small.yaml'), JSON.stringify({ ...SMALL, seed: 7, scenario: 'zama' }));
  const run = (...args) => JSON.parse(acies(cwd, 'train', ...args, '--json').stdout);
  const first = run('--config', 'small.yaml', '--scenario', 'ticinus', '--steps', '1');
  expect(first).toMatchObject({ out: join('runs', 'ticinus-1'), steps: 1, settings: { seed: 7, width: 8 } });
  const second = run('--config', join(first.out, 'config.yaml'));
  expect(second.out).toBe(join('runs', 'ticinus-2'));
  expect(readFileSync(join(cwd, second.model))).toEqual(readFileSync(join(cwd, first.model)));
  expect(readdirSync(join(cwd, second.out))).toEqual([
    'checkpoint.bin',
    'config.yaml',
    'events.out.tfevents.0.acies',
    'metrics.jsonl',
    'model.safetensors',
    'report.html',
  ]);

  const refused = (cause, ...args) =>
    expect(acies(cwd, ...args)).toMatchObject({ status: 2, stdout: '', stderr: expect.stringMatching(cause) });
  refused(/already has files/, 'train', '--out', first.out);
  refused(/it is a file/, 'train', '--out', 'small.yaml');
  refused(/cannot be used with/, 'train', '--steps', '5', '--minutes', '1');
  refused(/nowhere/, 'train', '--scenario', 'nowhere');
  refused(/none.yaml cannot be read/, 'train', '--config', 'none.yaml');
  refused(/not a safetensors file/, 'export', 'small.yaml');
  refused(/not an earlier export/, 'export', first.out, '--out', 'small.yaml');
  expect(readdirSync(join(cwd, 'runs'))).toHaveLength(2);
  for (const _ of ['new', 'again']) expect(acies(cwd, 'export', first.model, '--out', 'bots/a.mjs').status).toBe(0);
});

test("a battle's name stays text in the report", async () => {
  const file = join(newFolder(), 'battle.yaml');
  writeFileSync(file, makeScenarioYaml({ ...(await loadScenario('akragas')), name: '<script>alert(1)</script>' }));
  const { out } = await train({ ...SMALL, scenario: file }, { workers: 1, out: newFolder() });
  const page = readFileSync(join(out, 'report.html'), 'utf8');
  expect(page).toContain('alert(1)');
  expect(page).toContain('<polyline');
  expect(page).not.toMatch(/<script|NaN/);
});

const addonLoads =
  spawnSync(process.execPath, ['-e', "require('@tensorflow/tfjs-node').matMul([[1]], [[1]])"]).status === 0;

test.runIf(addonLoads)('where the addon works, it trains a network that beats random', () => {
  const { stdout } = acies(newFolder(), 'train', '--backend', 'tensorflow', '--steps', '300000', '--json');
  expect(JSON.parse(stdout).scores.random.score).toBeGreaterThan(0.9);
});

test.skipIf(addonLoads)('elsewhere, asking for the addon says how to get it and starts no run', () => {
  const cwd = newFolder();
  const { status, stderr } = acies(cwd, 'train', '--backend', 'tensorflow');
  expect([status, readdirSync(cwd)]).toEqual([2, []]);
  expect(stderr).toContain('npm install @tensorflow/tfjs-node');
});
