// The parts of the recipe that `general` adds to `quick`.
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { aggressor } from '../../agents/index.ts';
import { createGame, Rng } from '../../env/index.ts';
import { loadModel } from '../../models/index.ts';
import { loadScenarioSet } from '../../scenarios/index.ts';
import { resumeTraining, train } from '../../training/index.ts';
import { Luck } from '../../training/learners/ppo/luck.ts';
import { addLuck, LUCK_SIZE } from '../../training/learners/ppo/roll-luck.ts';
import { createAdam, stepAdam } from '../../training/optimisers/adam.ts';
import { createBases, stepSoap } from '../../training/optimisers/soap.ts';
import { firstCheckpoint } from '../../training/run/prepare.ts';
import { modelIn, newFolder, stopAfter } from './support.ts';

test('each measure of luck averages 0 for the side that rolls', async () => {
  const { scenarios } = await loadScenarioSet(['all'], { with: ['optional'] });
  const sums = Array(LUCK_SIZE).fill(0);
  const squares = Array(LUCK_SIZE).fill(0);
  for (let seed = 0; seed < 600; seed++) {
    const game = createGame(scenarios[seed % scenarios.length], { seed, log: false });
    game.state.onRoll = (roll) => {
      const luck = new Float32Array(LUCK_SIZE);
      addLuck(luck, game.state, roll);
      luck.forEach((measure, at) => {
        sums[at] += game.state.sideOf(roll.target) === 1 ? measure : -measure;
        squares[at] += measure ** 2;
      });
    };
    while (game.toAct && game.turn < 100) game.step(aggressor.act(game.look(), new Rng(seed)));
  }
  for (const [at, sum] of sums.entries()) expect(Math.abs(sum) / Math.sqrt(squares[at])).toBeLessThan(3.5);
});

test('a change that is all luck leaves both seats with the prospects that they began with', () => {
  const rng = new Rng(1);
  const seats = Int8Array.from({ length: 200 }, () => rng.below(2));
  const luck = new Luck(seats.length, 1);
  let standing = 0.25;
  const prospects = Float32Array.from(seats, (seat, step) => {
    const before = standing;
    const measure = rng.float() - 0.5;
    luck.note(step, Float32Array.of(measure), rng.float());
    standing += 0.3 * measure;
    return seat === 0 ? before : -before;
  });
  const segment = { steps: [...seats.keys()], outcome: standing };
  luck.remove([segment], seats, prospects);
  expect(segment.outcome).toBeCloseTo(0.25, 2);
  for (const [step, seat] of seats.entries()) expect(prospects[step]).toBeCloseTo(seat === 0 ? 0.25 : -0.25, 2);
});

test('SOAP fits a layer whose inputs are nearly alike, where Adam crawls', () => {
  const [inputs, units] = [6, 3];
  const rng = new Rng(2);
  const wanted = Float32Array.from({ length: (inputs + 1) * units }, () => rng.float() - 0.5);
  const lines = Array.from({ length: 40 }, () => [...Array.from({ length: inputs }, () => 1 + rng.float() / 20), 1]);
  const missAfter = (step) => {
    const [weights, adam] = [new Float32Array(wanted.length), createAdam(wanted.length)];
    for (let round = 0; round < 600; round++) {
      const gradient = new Float32Array(wanted.length);
      for (const line of [rng.pick(lines), rng.pick(lines)])
        for (let unit = 0; unit < units; unit++) {
          const error = line.reduce(
            (sum, x, at) => sum + x * (weights[at * units + unit] - wanted[at * units + unit]),
            0,
          );
          for (const [at, x] of line.entries()) gradient[at * units + unit] += error * x;
        }
      step(adam, weights, gradient, 0.05 * (1 - round / 600));
    }
    return Math.hypot(...weights.map((weight, at) => weight - wanted[at]));
  };
  const bases = createBases([{ weightAt: 0, inputs, units }]);
  expect(missAfter((adam, ...rest) => stepSoap(adam, bases, ...rest))).toBeLessThan(missAfter(stepAdam) / 2);
});

test('the preset plays no unseen battle, but the other ten, generated ones, and optional rules both off and on', async () => {
  const { battles } = await firstCheckpoint({ preset: 'general' });
  const ids = battles.set.scenarios.map(({ id }) => id);
  expect(new Set(ids).size).toBe(11);
  expect(ids.slice(-4).sort()).toEqual(['cannae', 'great-plains', 'zama', 'zama-legion']);
  expect(battles.opponents).toEqual([{ who: 'self', weight: 1 }]);
});

test('the recipe gives the same model when stopped and resumed on other workers', async () => {
  const small = { width: 8, critic: 8, games: 8, horizon: 50, minibatch: 200, steps: 1600, finalGames: 0 };
  const [whole, broken] = [join(newFolder(), 'run'), join(newFolder(), 'run')];
  await train({ preset: 'general', ...small }, { out: whole, workers: 1 });
  await train({ preset: 'general', ...small }, { out: broken, workers: 2, ...stopAfter(800) });
  await resumeTraining(broken, { workers: 1 });
  expect(modelIn(broken).equals(modelIn(whole))).toBe(true);
  expect((await loadModel(whole)).architecture).toMatchObject({ encoding: 'tactics', critic: 8, depth: 3 });
});
