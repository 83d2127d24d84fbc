import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeEach, expect, test } from 'vitest';
import { networkAgent } from '../../agents/network.ts';
import { aggressor } from '../../agents/scripted/index.ts';
import { createGame, Rng } from '../../env/index.ts';
import { registerObservation } from '../../env/observations/registry.ts';
import { loadModel } from '../../models/load.node.ts';
import { loadFeatures } from '../../models/own-code.node.ts';
import { loadScenario } from '../../scenarios/index.ts';
import { newFolder, skipUnless } from '../support/outside.ts';
import sparse from '../support/sparse.mjs';
import { hasModule, needPython, PYTHON, root, runPython, runUnittest } from './support.ts';

beforeEach(needPython);
beforeEach(({ skip }) => skipUnless(hasModule('torch'), `${PYTHON} has no torch.`, skip));

test('test_torch.py', () => runUnittest('test_torch'));

const NETWORKS = [
  { encoding: 'tactics', critic: 6, features: join(root, 'examples/features.mjs') },
  { network: join(root, 'examples/attention-network.mjs') },
  { network: join(root, 'examples/hex-network.mjs') },
  { network: join(root, 'test/support/every-operation.mjs'), plugins: join(root, 'test/support/sparse.mjs') },
];

test('a network that torch has trained and saved gives the same outputs here', async () => {
  registerObservation(sparse);
  const [folder, game, rng] = [newFolder(), createGame(await loadScenario('trebbia'), { seed: 1 }), new Rng(1)];
  const views = [];
  while (game.turn < 9) {
    views.push(game.look());
    game.step(aggressor.act(game.look(), rng));
  }
  writeFileSync(join(folder, 'record.json'), JSON.stringify(game.record()));
  const { stdout } = await runPython(['torch_outputs.py', folder, JSON.stringify(NETWORKS)]);
  const outputs = stdout.trim().split('\n').map(JSON.parse);

  for (const [number, { features }] of NETWORKS.entries()) {
    const model = await loadModel(join(folder, `${number}.safetensors`));
    const agent = networkAgent(model, { features: features && (await loadFeatures(features)) });
    const gaps = views.flatMap((view, place) => {
      const [{ actions, logits, value }, theirs] = [agent.judge(view), outputs[number]];
      return [
        value - theirs.values[place],
        ...actions.map((action, row) => logits[row] - theirs.logits[place][action]),
      ];
    });
    expect(Math.max(...gaps.map(Math.abs)), `network ${number}`).toBeLessThan(1e-4);
  }
});
