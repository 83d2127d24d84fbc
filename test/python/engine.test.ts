// What Python sees is what the TypeScript engine gives, byte for byte.
import { createHash } from 'node:crypto';
import { join } from 'node:path';
import { beforeEach, expect, onTestFinished, test } from 'vitest';
import { loadAgent } from '../../agents/open.node.ts';
import { createGame, findObservation, Rng, VectorEnv } from '../../env/index.ts';
import { linesOf } from '../../env/observations/batch.ts';
import { loadScenarioSet, scenarioOfGame } from '../../scenarios/set.ts';
import { needPython, PYTHON, root, runPython } from './support.ts';

beforeEach(needPython);

const duel = join(import.meta.dirname, 'duel.yaml');
const digest = (...arrays) => arrays.reduce((hash, array) => hash.update(array), createHash('sha1')).digest('hex');

/** The arrays that Python should hold for some slots of a batch. */
function arraysOf({ space }, batch, slots) {
  const padded = (array, { per, most, shape, indexes }, filler = indexes ? -1 : 0) =>
    slots.map((slot) => {
      const width = shape.at(-1);
      const { starts, counts } = per === 'decision' ? { starts: { [slot]: slot } } : linesOf(batch, per);
      const into = new array.constructor(most * width).fill(filler);
      into.set(array.subarray(starts[slot] * width, (starts[slot] + (counts?.[slot] ?? 1)) * width));
      return indexes ? BigInt64Array.from(into, BigInt) : into;
    });
  const masks = Object.entries(batch.axes).flatMap(([axis, { counts }]) => {
    const { most } = Object.values(space).find(({ per }) => per === axis);
    return slots.map((slot) => new Int8Array(most).fill(1, 0, counts[slot]));
  });
  return [
    ...Object.entries(space).flatMap(([name, tensor]) => padded(batch[name], tensor)),
    ...(space.rows ? padded(batch.actions, { ...space.rows, shape: [1] }, -1) : []),
    ...masks,
  ];
}

function expected(env, actors, opponents) {
  const observation = { space: env.observationSpace };
  const slots = [...env.seats.keys()];
  const restarted = slots.filter((slot) => env.finalSeats[slot] >= 0);
  return {
    observation: digest(...arraysOf(observation, env.observations, slots)),
    mask: digest(env.masks),
    seat: digest(env.seats),
    opponent: digest(env.opponents),
    reward: digest(Float32Array.from(slots, (slot) => env.rewards[2 * slot + actors[slot]])),
    rewards: digest(env.rewards),
    terminated: digest(env.terminated),
    truncated: digest(env.truncated),
    restarted,
    final_observation: digest(...arraysOf(observation, env.finalObservations, restarted)),
    final_seat: digest(Int8Array.from(restarted, (slot) => env.finalSeats[slot])),
    final_opponent: digest(Int16Array.from(restarted, (slot) => opponents[slot])),
  };
}

const plugins = ['last-stand', 'armies'].map((name) => join(root, `examples/${name}.mjs`));
test.each([
  { encoding: 'planes', autoreset: 'same-step', scenario: [duel, 'cannae'] },
  { encoding: 'candidates', autoreset: 'same-step', scenario: [duel, 'generated'], hide_forced_moves: true },
  { encoding: 'pieces', autoreset: 'same-step', scenario: [duel, 'trebbia'] },
  { encoding: 'armies', autoreset: 'same-step', scenario: [duel, 'akragas'], plugins },
  { encoding: 'tactics', autoreset: 'next-step', scenario: [duel, 'zama'], opponent: 'aggressor', workers: 2 },
  { encoding: 'planes', autoreset: 'disabled', scenario: [duel, 'akragas'], plugins, with_rules: ['last-stand'] },
])('step for step: $encoding, $autoreset', async (options) => {
  const words = [JSON.stringify({ ...options, num_envs: 5, max_turns: 4 }), '80'];
  const { stdout } = await runPython(['playthrough.py', ...words]);
  const set = await loadScenarioSet(options.scenario, { plugins: options.plugins, with: options.with_rules });
  const battles = options.scenario.includes('generated') ? (seed) => scenarioOfGame(set, seed, seed) : set.scenarios;
  const env = new VectorEnv(battles, {
    count: 5,
    maxTurns: 4,
    encoding: options.encoding,
    autoreset: options.autoreset,
    hideForcedMoves: options.hide_forced_moves,
    opponent: options.opponent && (await loadAgent(options.opponent)),
  });

  const ends = new Set();
  for (const line of stdout.trim().split('\n')) {
    const { actions, only, seen } = JSON.parse(line);
    const [actors, opponents] = [env.seats.slice(), env.opponents.slice()];
    if (actions) env.step(actions);
    else env.reset(only ? { only } : { seed: 7 });
    expect(seen).toEqual(expected(env, actors, opponents));
    for (const end of ['terminated', 'truncated']) if (env[end].includes(1)) ends.add(end);
  }
  expect(ends).toEqual(new Set(['terminated', 'truncated']));
});

test.each(['planes', 'candidates batched', 'tactics', 'pieces batched'])(
  'serve() gives a policy the arrays of training: %s',
  async (words) => {
    const agent = await loadAgent(`cmd:"${PYTHON}" "${join(import.meta.dirname, 'hash_policy.py')}" ${words}`);
    onTestFinished(() => agent.close());
    expect(agent.name).toBe('hash');
    const encoder = findObservation(words.split(' ')[0]);
    const batch = encoder.allocate(1);
    const game = createGame((await loadScenarioSet(['akragas'])).scenarios[0], { seed: 1 });
    const [decisions, actions] = [[], []];
    while (game.turn < 12) {
      const view = game.look(game.toAct);
      encoder.begin(batch);
      encoder.encode(view, batch, 0);
      const legal = view.legalActions().sort((one, other) => one - other);
      const action = legal[Number.parseInt(digest(...arraysOf(encoder, batch, [0])).slice(0, 2), 16) % legal.length];
      expect(await agent.act(view, new Rng(1))).toBe(action);
      decisions.push({ view, rng: new Rng(1) });
      actions.push(action);
      game.step(action);
    }
    if (words.includes('batched')) expect(await agent.actOnAll(decisions)).toEqual(actions);
  },
);
