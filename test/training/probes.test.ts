import { fileURLToPath } from 'node:url';
import { afterAll, expect, test } from 'vitest';
import { networkOf, plainEvaluator } from '../../models/index.ts';
import { createLearner, createPool, openArena, parseSettings, update } from '../../training/index.ts';
import { rightPick } from './probes/relay.mjs';

const pool = createPool({ workers: 1 });
afterAll(() => pool.close());

/** Trains on a probe game. For each update, returns what the network then makes of a position. */
async function learn(name, overrides = {}) {
  const source = { module: fileURLToPath(new URL(`probes/${name}.mjs`, import.meta.url)) };
  const arena = await openArena(source);
  const small = { width: 16, games: 128, horizon: 7, minibatch: 448, steps: 60_000, learningRate: 0.01 };
  const settings = parseSettings(small, overrides);
  const learner = createLearner(settings, arena);
  const judges = [];
  while (learner.steps < settings.steps) {
    await update(learner, { settings, arena: source, pool }, learner.steps / settings.steps);
    judges.push(judgeOf(learner.model, arena));
  }
  return judges;
}

function judgeOf({ architecture, weights }, arena) {
  const evaluate = plainEvaluator(networkOf(architecture), arena, weights.slice());
  return (history, chance = 0) => {
    const into = { context: new Float32Array(99), contextAt: 0, rows: new Float32Array(99), rowsAt: 0 };
    const count = arena.restore({ history, chance }).observe(into);
    const { logits, values } = evaluate({ ...into, size: 1, rowCount: count, starts: [0], counts: [count] });
    const odds = [...logits.subarray(0, count)].map(Math.exp);
    return { policy: odds.map((odd) => odd / odds.reduce((a, b) => a + b)), value: values[0] };
  };
}

test('with seats in the order A, A, B, A, each learns its own best move and its own value', async () => {
  const judge = (await learn('relay')).at(-1);
  for (const coin of [0, 1])
    for (let move = 0; move < 4; move++) {
      const { policy, value } = judge(Array(move).fill(0), coin * 0.9);
      expect(policy[rightPick(move, coin)]).toBeGreaterThan(0.9);
      expect(Math.abs(value - (move === 2 ? -0.5 : 0.5))).toBeLessThan(0.08);
    }
});

test('a truncated game counts as the value of its last position, for both seats', async () => {
  const judge = (await learn('timeout')).at(-1);
  for (const chance of [0, 0.13]) {
    expect(judge([], chance).policy[1]).toBeGreaterThan(0.9);
    expect(judge([], chance).value).toBeCloseTo(0.8, 1);
    expect(judge([1], chance).value).toBeCloseTo(-0.8, 1);
  }
});

test.each([
  { shaping: 20, pick: 1 },
  { shaping: 0.5, pick: 0 },
])('both seats weigh a lead against the result by the shaping, %o', async ({ shaping, pick }) => {
  const judge = (await learn('bait', { shaping, steps: 25_000 })).at(-1);
  for (const chance of [0, 0.9]) expect(judge([], chance).policy[pick]).toBeGreaterThan(0.9);
});

test('self-play finds the mixed equilibrium of a game of secret picks', async () => {
  const gently = { learningRate: 1e-3, finalLearningRate: 5e-4, entropy: 0.3, finalEntropy: 0.1 };
  const judges = (await learn('pennies', { steps: 400_000, games: 256, horizon: 2, minibatch: 512, ...gently })).slice(
    200,
  );
  // Policy gradients circle a mixed equilibrium, so it is their average over time that settles on it.
  // The entropy bonus holds both seats a few points nearer to an even split.
  const average = (read) => judges.reduce((sum, judge) => sum + read(judge), 0) / judges.length;
  expect(Math.abs(average((judge) => judge([]).policy[0]) - 1 / 4)).toBeLessThan(0.075);
  expect(Math.abs(average((judge) => judge([0]).policy[0]) - 3 / 8)).toBeLessThan(0.075);
  expect(average((judge) => judge([]).value)).toBeCloseTo(1 / 16, 1);
});
