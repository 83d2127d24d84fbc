import { describe, expect, test } from 'vitest';
import { ACTION_COUNT, createGame, Env, PLANES_LAYOUT, planes, Rng, VectorEnv } from '../../../env/index.ts';

/** One blow nearly always decides it, by the attack or by the battle back. */
const duel = {
  name: 'Duel',
  first: 'south',
  south: { name: 'S', hand: 4, banners: 1, units: [{ hex: 'D7', type: 'HI', blocks: 1 }] },
  north: { name: 'N', hand: 4, banners: 1, units: [{ hex: 'E7', type: 'HI', blocks: 1 }] },
};
const apart = { ...duel, name: 'Apart', north: { ...duel.north, units: [{ hex: 'I13', type: 'HI' }] } };
const first = { name: 'first', act: (view) => view.action(0) };

/** Never moves, and attacks and replies whenever it can. */
const eager = { name: 'eager', act: (view) => (view.toJSON().decision.name === 'moves' ? 'done' : view.action(0)) };

const SIZE = PLANES_LAYOUT.size;
const slotOf = (buffer, slot, size) => buffer.slice(slot * size, (slot + 1) * size);
const legalIn = (env, slot) =>
  [...slotOf(env.masks, slot, ACTION_COUNT).entries()].flatMap(([action, on]) => (on ? [action] : []));
const randomActions = (env, rng) => Array.from({ length: env.count }, (_, slot) => rng.pick(legalIn(env, slot)) ?? 0);

function encoded(view) {
  const batch = planes.allocate(1);
  planes.encode(view, batch, 0);
  return batch.data;
}

/** Plays slot 0 and a plain game side by side to the end of the first game. */
function playFirstGame(autoreset, scenario = duel, maxTurns = 200) {
  const env = new VectorEnv(scenario, { count: 1, autoreset, maxTurns }).reset({ seed: 5 });
  const game = createGame(scenario, { seed: env.gameSeed(0) });
  const rng = new Rng(1);
  let actor = game.toAct;
  while (!env.terminated[0] && !env.truncated[0]) {
    actor = game.toAct;
    expect(legalIn(env, 0)).toEqual(game.legalActions().sort((one, other) => one - other));
    expect(Buffer.compare(env.observations.data, encoded(game.look()))).toBe(0);
    expect([...env.rewards]).toEqual([0, 0]);
    const actions = randomActions(env, rng);
    game.step(actions[0]);
    env.step(actions);
  }
  const last = encoded(game.look(game.toAct ?? actor));
  const opening = () => encoded(createGame(scenario, { seed: env.gameSeed(0) }).look());
  return { env, game, last, opening };
}

describe('each autoreset mode across the end of a game', () => {
  test('same-step gives the next game at once, and the last observation apart', () => {
    const { env, game, last, opening } = playFirstGame('same-step');
    expect([...env.rewards]).toEqual([game.reward('south'), game.reward('north')]);
    expect(env.finalObservations.data).toEqual(last);
    expect(env.observations.data).toEqual(opening());
    expect(env.gameSeed(0)).not.toBe(game.seed);
    env.step([legalIn(env, 0)[0]]);
    expect([env.terminated[0], env.finalSeats[0], ...env.rewards]).toEqual([0, -1, 0, 0]);
  });

  test('next-step gives the last observation, then ignores one action', () => {
    const { env, last, opening } = playFirstGame('next-step');
    expect(env.observations.data).toEqual(last);
    expect(legalIn(env, 0)).toEqual([]);
    env.step([9999]);
    expect([env.terminated[0], env.truncated[0], ...env.rewards]).toEqual([0, 0, 0, 0]);
    expect(env.observations.data).toEqual(opening());
  });

  test('disabled refuses to go on until the slot is reset', () => {
    const { env, last, opening } = playFirstGame('disabled');
    expect(env.observations.data).toEqual(last);
    expect(() => env.step([0])).toThrow('The game has ended');
    expect(env.reset({ only: [true] }).observations.data).toEqual(opening());
  });
});

test('a game cut off at the turn limit is truncated, not terminated, and keeps its last observation', () => {
  const { env, game, last } = playFirstGame('same-step', apart, 3);
  expect([game.turn, game.result]).toEqual([4, undefined]);
  expect([env.terminated[0], env.truncated[0], env.finalSeats[0], ...env.rewards]).toEqual([0, 1, 1, 0, 0]);
  expect(env.finalObservations.data).toEqual(last);
});

test('the loser gets -1 whoever acted last, and the rewards sum to zero', () => {
  const env = new Env({ ...duel, terrain: { lake: ['C7', 'C8', 'F6', 'F7'] } }, { seed: 2 });
  const endings = new Set();
  for (let game = 0; game < 40; game++) {
    let step = env.reset();
    let actor = step.side;
    while (!step.terminated) {
      actor = step.side;
      step = env.step(eager.act(env.view()));
    }
    expect([step.rewards.south, step.rewards.north].sort()).toEqual([-1, 1]);
    expect(step.reward).toBe(step.rewards[actor]);
    expect(step.mask.includes(1)).toBe(false);
    endings.add(`${actor} ${step.reward}`);
  }
  expect(endings).toContain('south 1');
  expect(endings).toContain('north 1');
});

test('a slot plays the same games however many others run beside it', () => {
  const trace = (count) => {
    const env = new VectorEnv([duel, apart], { count, maxTurns: 10 }).reset({ seed: 9 });
    return Array.from({ length: 300 }, () => {
      env.step(Array.from({ length: count }, (_, slot) => legalIn(env, slot)[0]));
      return `${env.gameSeed(1)} ${legalIn(env, 1)}`;
    });
  };
  expect(trace(2)).toEqual(trace(7));
});

test('neighbouring seeds share no game', () => {
  const seeds = [0, 1, 2].flatMap((seed) => {
    const env = new VectorEnv(duel, { count: 32, seed }).reset();
    return Array.from({ length: 32 }, (_, slot) => env.gameSeed(slot));
  });
  expect(new Set(seeds).size).toBe(96);
});

test('one illegal action is refused by slot, and no game changes', () => {
  const env = new VectorEnv(duel, { count: 3 }).reset();
  const views = () => [0, 1, 2].map((slot) => env.view(slot).toJSON());
  const before = views();
  const actions = randomActions(env, new Rng(1));
  expect(() => env.step([actions[0], actions[1], 0])).toThrow(/Game 2: Action 0 .* is not legal/);
  expect(() => env.step([actions[0]])).toThrow('takes 3 actions');
  expect(views()).toEqual(before);
});

test('resetting some slots leaves the others as they were', () => {
  const env = new VectorEnv(apart, { count: 2, autoreset: 'disabled' }).reset();
  env.step(randomActions(env, new Rng(1)));
  const [kept, seed] = [slotOf(env.observations.data, 0, SIZE), env.gameSeed(1)];
  env.reset({ only: [0, 1] });
  expect(slotOf(env.observations.data, 0, SIZE)).toEqual(kept);
  expect(env.gameSeed(1)).not.toBe(seed);
});

describe('against an opponent', () => {
  test('the caller only ever acts for its own side, replies in the other turn included', () => {
    const sturdy = (army) => ({ ...army, units: [{ ...army.units[0], blocks: 9 }] });
    const env = new Env(
      { ...duel, south: sturdy(duel.south), north: sturdy(duel.north) },
      { opponent: eager, side: 'north' },
    );
    const decisions = new Set();
    for (let game = 0; game < 5; game++) {
      for (let step = env.reset(); !step.terminated && !step.truncated; step = env.step(eager.act(env.view()))) {
        const { toAct, active, decision } = env.view().toJSON();
        expect([step.side, toAct]).toEqual(['north', 'north']);
        decisions.add(`${active} ${decision.name}`);
      }
    }
    expect(decisions).toContain('south battle-back');
  });

  test('by default the sides alternate, and each battle is played from both', () => {
    const env = new Env([apart, { ...apart, name: 'Other' }], { opponent: first });
    const games = Array.from({ length: 4 }, () => `${env.reset().side} ${env.view().toJSON().scenario.name}`);
    expect(games).toEqual(['south Apart', 'north Apart', 'south Other', 'north Other']);
  });

  test.each([
    ['plays an illegal action', () => 0, /"bad" failed.*not legal/],
    ['gives a promise', async (view) => view.action(0), /"bad" failed.*promise/],
  ])('one that %s is named', (_, act, message) => {
    expect(() => new Env(apart, { opponent: { name: 'bad', act }, side: 'north' }).reset()).toThrow(message);
  });
});

test.each([
  [{ count: 0 }, 'count'],
  [{ count: 1, autoreset: 'always' }, 'autoreset'],
  [{ count: 1, encoding: 'pixels' }, 'pixels'],
  [{ count: 1, opponent: 'aggressor' }, 'expected an agent'],
  [{ count: 1, side: 'north' }, 'against an opponent'],
  [{ count: 1, maxturns: 5 }, 'maxturns'],
])('the options %j are refused', (options, message) => {
  expect(() => new VectorEnv(duel, options)).toThrow(message);
});

test('a step before the first reset says so', () => {
  expect(() => new Env(duel).step(0)).toThrow('Call reset()');
  expect(() => new VectorEnv(duel, { count: 2 }).refresh()).toThrow('Call reset()');
  expect(() => new VectorEnv(duel, { count: 2 }).reset({ only: [1, 0] })).toThrow('Call reset()');
});
