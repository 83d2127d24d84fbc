// What Python sees is what the TypeScript engine gives, byte for byte.
import { createHash } from 'node:crypto';
import { join } from 'node:path';
import { beforeEach, expect, onTestFinished, test } from 'vitest';
import { loadAgent } from '../../agents/open.node.ts';
import { CANDIDATE_LAYOUT, candidates, createGame, planes, Rng, VectorEnv } from '../../env/index.ts';
import { loadScenarioSet, scenarioOfGame } from '../../scenarios/set.ts';
import { needPython, PYTHON, root, runPython } from './support.ts';

beforeEach(needPython);

const ENCODERS = { planes, candidates };
const duel = join(import.meta.dirname, 'duel.yaml');
const digest = (...arrays) => arrays.reduce((hash, array) => hash.update(array), createHash('sha1')).digest('hex');

/** The arrays that Python should hold for some slots of a batch. */
function arraysOf(batch, slots) {
  const each = (array, width) => slots.map((slot) => array.subarray(slot * width, (slot + 1) * width));
  if (batch.data) return each(batch.data, planes.space.data.shape[0]);
  const { contextSize, rowSize, maxRows } = CANDIDATE_LAYOUT;
  const padded = (array, width, filler) =>
    slots.map((slot) => {
      const into = new array.constructor(maxRows * width).fill(filler);
      into.set(array.subarray(batch.starts[slot] * width, (batch.starts[slot] + batch.counts[slot]) * width));
      return into;
    });
  return [...each(batch.context, contextSize), ...padded(batch.rows, rowSize, 0), ...padded(batch.actions, 1, -1)];
}

function expected(env, actors) {
  const slots = [...env.seats.keys()];
  const restarted = slots.filter((slot) => env.finalSeats[slot] >= 0);
  return {
    observation: digest(...arraysOf(env.observations, slots)),
    mask: digest(env.masks),
    seat: digest(env.seats),
    reward: digest(Float32Array.from(slots, (slot) => env.rewards[2 * slot + actors[slot]])),
    rewards: digest(env.rewards),
    terminated: digest(env.terminated),
    truncated: digest(env.truncated),
    restarted,
    final_observation: digest(...arraysOf(env.finalObservations, restarted)),
    final_seat: digest(Int8Array.from(restarted, (slot) => env.finalSeats[slot])),
  };
}

const plugins = [join(root, 'examples/last-stand.mjs')];
test.each([
  { encoding: 'planes', autoreset: 'same-step', scenario: [duel, 'cannae'] },
  { encoding: 'candidates', autoreset: 'same-step', scenario: [duel, 'generated'], hide_forced_moves: true },
  { encoding: 'candidates', autoreset: 'next-step', scenario: [duel, 'zama'], opponent: 'aggressor' },
  { encoding: 'planes', autoreset: 'disabled', scenario: [duel, 'akragas'], plugins, with_rules: ['last-stand'] },
])('step for step: $encoding, $autoreset', async (options) => {
  const words = [JSON.stringify({ ...options, num_envs: 5, max_turns: 6 }), '250'];
  const { stdout } = await runPython(['playthrough.py', ...words]);
  const set = await loadScenarioSet(options.scenario, { plugins: options.plugins, with: options.with_rules });
  const battles = options.scenario.includes('generated') ? (seed) => scenarioOfGame(set, seed, seed) : set.scenarios;
  const env = new VectorEnv(battles, {
    count: 5,
    maxTurns: 6,
    encoding: ENCODERS[options.encoding],
    autoreset: options.autoreset,
    hideForcedMoves: options.hide_forced_moves,
    opponent: options.opponent && (await loadAgent(options.opponent)),
  });

  const ends = new Set();
  for (const line of stdout.trim().split('\n')) {
    const { actions, only, seen } = JSON.parse(line);
    const actors = env.seats.slice();
    if (actions) env.step(actions);
    else env.reset(only ? { only } : { seed: 7 });
    expect(seen).toEqual(expected(env, actors));
    for (const end of ['terminated', 'truncated']) if (env[end].includes(1)) ends.add(end);
  }
  expect(ends).toEqual(new Set(['terminated', 'truncated']));
});

test.each(['planes', 'candidates batched'])('serve() gives a policy the arrays of training: %s', async (words) => {
  const agent = await loadAgent(`cmd:"${PYTHON}" "${join(import.meta.dirname, 'hash_policy.py')}" ${words}`);
  onTestFinished(() => agent.close());
  expect(agent.name).toBe('hash');
  const encoder = ENCODERS[words.split(' ')[0]];
  const batch = encoder.allocate(1);
  const game = createGame((await loadScenarioSet(['akragas'])).scenarios[0], { seed: 1 });
  while (game.turn < 12) {
    const view = game.look(game.toAct);
    encoder.begin(batch);
    encoder.encode(view, batch, 0);
    const legal = view.legalActions().sort((one, other) => one - other);
    const action = legal[Number.parseInt(digest(...arraysOf(batch, [0])).slice(0, 2), 16) % legal.length];
    expect(await agent.act(view, new Rng(1))).toBe(action);
    game.step(action);
  }
});
