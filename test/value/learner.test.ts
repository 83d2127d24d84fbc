import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { beforeAll, describe, expect, test } from 'vitest';
import { loadAgent } from '../../agents/index.ts';
import { createGame, Rng } from '../../env/index.ts';
import { SEAT } from '../../models/value/memory.ts';
import { makeValueModel } from '../../models/value/model.ts';
import { ValueNetwork } from '../../models/value/network.ts';
import { builtIn } from '../../scenarios/index.ts';
import { exploit, playMatch, train } from '../../training/index.ts';
import { selfPlay } from '../../training/learners/value/self-play.ts';
import { Trail } from '../../training/learners/value/trail.ts';
import { firstCheckpoint } from '../../training/run/prepare.ts';
import { acies, example, newFolder } from '../training/support.ts';

describe('targets', () => {
  function targetsOf(lambda, results) {
    const trail = new Trail({ words: Int32Array.of(7), wordCount: 1 });
    trail.note(0, Math.atanh(0.2));
    trail.note(1, Math.atanh(-0.3));
    trail.addLuck(0, 0.5);
    trail.addLuck(1, -0.5);
    trail.note(0, Math.atanh(0.6));
    trail.addLuck(0, 0.25);
    trail.addLuck(1, -0.25);
    return [...trail.close(lambda, results).targets].map((target) => +target.toFixed(5));
  }

  test('each side backs up its own positions, less the luck since each', () => {
    expect(targetsOf(1, [1, -1])).toEqual([0.25, -0.25, 0.75]);
    expect(targetsOf(0, [1, -1])).toEqual([0.1, -0.25, 0.75]);
  });

  test('a game that is cut off counts as half its last value', () => {
    expect(targetsOf(1, [undefined, undefined])).toEqual([-0.2, -0.15, 0.3]);
  });
});

test("against a rival, only the other seat's positions are learned", () => {
  const rival = makeValueModel(1);
  const style = { lambda: 1, exploration: 0, boldness: 0, gameTurns: 6 };
  const task = { ...style, set: { scenarios: [builtIn('ticinus')] }, seeds: [1], positions: 300 };
  const seatsOf = (more) =>
    selfPlay({ ...task, packed: new ValueNetwork(rival.weights).packed, ...more }).map(({ experience }) => {
      const { words, targets } = experience;
      return [...new Set([...targets.keys()].map((place) => words[(place * words.length) / targets.length + SEAT]))]
        .sort()
        .join('');
    });
  expect(new Set(seatsOf({}))).toEqual(new Set(['01']));
  expect(new Set(seatsOf({ rival }))).toEqual(new Set(['0', '1']));
});

describe('a short run', () => {
  const out = join(process.env.TMPDIR, 'value-run');
  beforeAll(() => train({ learner: 'value', steps: 200_000, positions: 4096, finalGames: 0 }, { out, workers: 1 }));

  test('learns by self-play alone', async () => {
    const { score, played } = await playMatch(`${out}:search=false`, 'aggressor', { games: 100, workers: 1 });
    expect(score).toBeGreaterThan(0.3);
    expect(played.agents[0].options).toEqual({ temperature: 0.25 });
  });

  test('plans by default, and its export makes the same plans', async () => {
    const file = join(newFolder(), 'value.mjs');
    expect(acies(out, 'export', '.', '--out', file).status).toBe(0);
    const { default: exported } = await import(pathToFileURL(file).href);
    const agent = await loadAgent(out);
    const game = createGame(builtIn('zela'), { seed: 1 });
    for (let step = 0; step < 4; step++) {
      const analysis = agent.analyse(game.look(), new Rng(step));
      expect(exported.analyse(game.view(), new Rng(step))).toEqual(analysis);
      game.step(analysis.action);
    }
    const { played } = await playMatch(out, file, { games: 2, maxTurns: 1, workers: 1 });
    expect(played.agents.map(({ options }) => options)).toEqual(Array(2).fill({ search: true, maxSimulations: 256 }));
  });

  test('is exploited from its own weights, by a response that thinks as it does', async () => {
    const options = { out: newFolder(), workers: 1, games: 2 };
    const { settings, match } = await exploit(`${out}:simulations=2`, { steps: 1000, maxTurns: 2 }, options);
    expect(settings).toMatchObject({ learner: 'value', from: out, rival: out });
    expect(match.played.agents.map((agent) => agent.options.simulations)).toEqual([2, 2]);
    for (const idle of [{ rival: 'value' }, { opponents: 'value' }, { learner: 'imitation' }])
      await expect(exploit(out, idle, options)).rejects.toThrow(
        `the setting ${Object.keys(idle)} would have no effect`,
      );
  });

  test('goes on from its own model, and is refused where a policy is needed', async () => {
    expect((await firstCheckpoint({ learner: 'value', from: out })).settings).toMatchObject({ learningRate: 0.0004 });
    await expect(firstCheckpoint({ from: out })).rejects.toThrow('--learner value');
    expect(acies(out, 'export', '.', '--format', 'onnx')).toMatchObject({
      status: 2,
      stderr: expect.stringContaining('exports as js'),
    });
  });
});

test.each([
  ['has width 32', { width: 64 }],
  ['has encoding pieces', { encoding: 'tactics' }],
  ['Leave out network', { network: example('attention-network.mjs') }],
  ['Leave out network', { backend: 'tensorflow' }],
  ['is a policy network', { from: 'models/general.safetensors', scenario: 'akragas' }],
  ['unknown opponents', { opponents: 'tactician' }],
  ['not a value model', { rival: 'models/general.safetensors' }],
  ['The preset general is for the learner ppo', { preset: 'general' }],
  ['at least shards', { positions: 2 }],
])('a setting that would do nothing is refused: %s', async (cause, settings) => {
  await expect(firstCheckpoint({ learner: 'value', ...settings })).rejects.toThrow(cause);
});
