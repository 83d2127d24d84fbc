// What holds for every observation, built in or a user's, and for the form in which networks read it.
import { join } from 'node:path';
import { describe, expect, onTestFinished, test } from 'vitest';
import { createGuest, loadAgent } from '../../../agents/index.ts';
import { allObservations, createGame, Env, Rng, registerObservation, VectorEnv } from '../../../env/index.ts';
import { BatchWriter, linesOf, sliceOf } from '../../../env/observations/batch.ts';
import { viewEncoder } from '../../../env/observations/observation.ts';
import armies from '../../../examples/armies.mjs';
import { generateScenario, loadScenario, loadScenarioSet } from '../../../scenarios/index.ts';
import { recordsToArrays } from '../../../training/index.ts';
import { VARIED_IDS } from '../../support/battles.ts';
import { turned } from '../../support/mirror.ts';
import { bold } from '../../support/policies.ts';
import { disguise } from '../../support/secrets.ts';
import { crowded, positions, rough, same } from './support.ts';

registerObservation(armies);
const { scenarios } = await loadScenarioSet(VARIED_IDS, { with: ['optional'] });
const BATTLES = [...scenarios, rough, crowded, ...[0, 1, 2, 3, 4, 5].map((seed) => generateScenario(seed))];
const [akragas, trebbia, cannae] = await Promise.all(['akragas', 'trebbia', 'cannae'].map((id) => loadScenario(id)));

/** Both sides' views of each position that is the first of its battle to show something, such as a step, a card or a mark. */
const views = BATTLES.flatMap((scenario, seed) => {
  const seen = new Set();
  const kept = [];
  for (const game of positions(scenario, seed)) {
    const { state } = game;
    const special = game.legalActions().find((action) => action >= 273 && seen.has(`option ${action} 0`));
    if (special && game.turn > 6) game.step(special);
    const { size } = seen;
    seen.add(`step ${state.step} ${state.chooser} ${state.optionCount > 2}`).add(`card ${state.actingCard}`);
    for (const action of game.legalActions()) if (action >= 226) seen.add(`option ${action} ${game.turn >> 5}`);
    for (const counter of state.battle.counters) seen.add(`counter ${counter.id} ${state.counter(counter) > 0}`);
    for (const piece of state.battle.profiles.keys()) seen.add(`marks ${state.marksOf(piece)} ${state.blocks(piece)}`);
    if (seen.size > size || !game.toAct) kept.push(game.look('south'), game.look('north'));
  }
  return kept;
});

/** One slot of a batch, as plain lists by tensor. */
const slotOf = ({ space }, batch, slot = 0) => {
  const part = sliceOf(space, batch, slot, slot + 1);
  return Object.fromEntries(Object.keys(space).map((name) => [name, part[name].slice()]));
};
const afresh = (observation, view) => slotOf(observation, viewEncoder(observation)(view));
const alike = (one, other) => Object.keys(one).every((name) => same(one[name], other[name]));
const namesOf = (columns) =>
  columns.flatMap((column) => (column.forEachOf ? column.forEachOf.flatMap(() => column.columns) : column));

// Cards that never act as themselves or are shuffled away at once, what only a user's battle has, and the rarest of actions.
const SPARE =
  /^(acting|to-copy) (counter-attack|first-strike)$|^enemy-holds |^discarded i-am|-counter ([4-9]|1\d)$|^mark 1\d|^(ignore [3-8]|special ([3-9]|1\d))$/;

const FORMS = allObservations().flatMap((each) => [
  [each.name, each],
  ...(each.scaled ? [[`${each.name}, scaled`, each.scaled]] : []),
]);

describe.each(FORMS)('%s', (_, observation) => {
  const { space, columns } = observation;

  test('every tensor has its shape and keeps to its bounds, every column varies, and the view stays as it was', () => {
    const encode = viewEncoder(observation);
    const ranges = Object.entries(space).map(([name, { shape }]) => {
      expect(namesOf(columns[name])).toHaveLength(shape.at(-1));
      return [Infinity, -Infinity].map((start) => new Float32Array(shape.at(-1)).fill(start));
    });
    for (const view of views) {
      const before = view.state.cells.slice();
      const batch = sliceOf(space, encode(view));
      if (!same(before, view.state.cells)) throw new Error('The view was changed.');
      Object.entries(space).forEach(([name, { per, most, indexes }], place) => {
        const [[lows, highs], numbers] = [ranges[place], batch[name]];
        const lines = per === 'decision' ? 1 : per === 'action' ? view.actionCount : linesOf(batch, per).rowCount;
        if (lines > most || numbers.length !== lines * lows.length) throw new Error(`${name} has a wrong shape.`);
        if (indexes && !numbers.every((at) => Number.isInteger(at) && at < linesOf(batch, indexes).rowCount))
          throw new Error(`${name} points outside ${indexes}.`);
        for (let at = 0; at < numbers.length; at++) {
          lows[at % lows.length] = Math.min(lows[at % lows.length], numbers[at]);
          highs[at % lows.length] = Math.max(highs[at % lows.length], numbers[at]);
        }
      });
    }
    Object.entries(space).forEach(([name, { low, high }], place) => {
      const [[lows, highs], names] = [ranges[place], namesOf(columns[name])];
      expect(names.filter((_name, at) => !(lows[at] >= low && highs[at] <= high))).toEqual([]);
      const varied = new Set(names.filter((_name, at) => lows[at] < highs[at]));
      // The ground of a hex never changes, but it differs between battles.
      expect(
        [...new Set(names)].filter((each) => !varied.has(each) && !SPARE.test(each)),
        name,
      ).toEqual([]);
    });
  });

  test('a writer that has seen other views, on dirty arrays, gives what a fresh one gives and touches no other slot', () => {
    const slots = new BatchWriter(space, 3);
    const write = observation.writer();
    const some = views.filter((_view, at) => at % 31 < 2);
    for (const view of some) {
      slots.clear();
      slots.open(1);
      for (const name of Object.keys(space)) slots.batch[name].fill(3);
      write(view, slots.open(1));
      slots.close(1, view.actionCount);
      expect(alike(slotOf(observation, slots.batch, 1), afresh(observation, view))).toBe(true);
      for (const [name, { per, shape }] of Object.entries(space))
        for (const slot of per === 'decision' ? [0, 2] : [])
          expect([slots.batch[name][slot * shape[0]], slots.batch[name][(slot + 1) * shape[0] - 1]]).toEqual([3, 3]);
    }
    expect(some.length).toBeGreaterThan(100);
  });

  test('the other hand and the dice to come change nothing', () => {
    const rng = new Rng(1);
    const [encode, encodeTwin] = [viewEncoder(observation), viewEncoder(observation)];
    let checked = 0;
    for (const scenario of [trebbia, cannae])
      for (const game of positions(scenario, 1))
        for (const side of checked % 5 === 0 ? ['south', 'north'] : [game.toAct ?? 'south']) {
          const twin = disguise(game, side, rng);
          if (!alike(slotOf(observation, encode(game.look(side))), slotOf(observation, encodeTwin(twin.look(side)))))
            throw new Error(`A secret shows in ${scenario.name}.`);
          checked++;
        }
    expect(checked).toBeGreaterThan(500);
  });

  test('a battle that is turned round gives the other chair the same numbers', () => {
    for (const scenario of [akragas, trebbia, cannae]) {
      const games = [scenario, turned(scenario)].map((each) => createGame(each, { seed: 2, log: false }));
      const rng = new Rng(2);
      while (games[0].toAct && games[0].turn <= 12) {
        const [one, other] = games.map((game) => afresh(observation, game.look()));
        // Sums over the pieces are taken in another order.
        const isNear = (name) => one[name].every((number, at) => Math.abs(number - other[name][at]) < 1e-5);
        expect(Object.keys(one).filter((name) => !isNear(name))).toEqual([]);
        const action = bold(games[0], rng);
        for (const game of games) game.step(action);
      }
    }
  });
});

describe.each(allObservations())('$name', (observation) => {
  const { name, space } = observation;
  const game = () => createGame(trebbia, { seed: 3 });
  const asLists = (tensors) => Object.fromEntries(Object.entries(tensors).map(([key, numbers]) => [key, [...numbers]]));

  test('Env and VectorEnv give each slot as it would be encoded alone, with a row for each legal action', () => {
    const single = new Env(trebbia, { encoding: name });
    expect(slotOf(observation, single.reset().observation)).toEqual(afresh(observation, single.view()));
    const env = new VectorEnv([akragas, trebbia], { count: 3, encoding: observation, maxTurns: 6 }).reset({ seed: 1 });
    expect([env.observationSpace, single.observationSpace]).toEqual([space, space]);
    const rng = new Rng(2);
    for (let step = 0; step < 80; step++) {
      const actions = [0, 1, 2].map((slot) => {
        expect(alike(slotOf(observation, env.observations, slot), afresh(observation, env.view(slot)))).toBe(true);
        if (space.rows)
          expect([...sliceOf(space, env.observations, slot, slot + 1).actions]).toEqual(env.legalActions(slot));
        return rng.pick(env.legalActions(slot));
      });
      env.step(actions);
    }
  });

  test('records give it for each decision', () => {
    const [played, rng, expected] = [game(), new Rng(1), []];
    for (; expected.length < 30; played.step(bold(played, rng))) expected.push(afresh(observation, played.look()));
    const { observations } = recordsToArrays([played.record()], { encoding: name });
    expect(expected.every((each, slot) => alike(each, slotOf(observation, observations, slot)))).toBe(true);
  });

  test('a program gets it by name', async () => {
    const view = game().look();
    const tensors = asLists(afresh(observation, view));
    const wanted = JSON.stringify(Object.keys(space).length === 1 ? Object.values(tensors)[0] : tensors);
    const agent = await loadAgent(`cmd:"${process.execPath}" "${join(import.meta.dirname, 'echo.mjs')}" ${name}`);
    onTestFinished(() => agent.close());
    expect(await agent.act(view, new Rng(1))).toBe(wanted);
  });

  test("a manual guest gives what a network reads of it, under the names of an export's inputs", async () => {
    const real = game();
    const open = { type: 'open', scenario: 'trebbia', bot: real.toAct, position: { hand: real.view().hand } };
    const { context, rows, more = {} } = (await createGuest().send({ ...open, encoding: name })).waiting.inputs;
    const given = Object.entries(more).filter(([key]) => !key.endsWith('Owners'));
    expect({ context, rows, ...Object.fromEntries(given.map(([key, { data }]) => [key, data])) }).toEqual(
      asLists(afresh(observation.scaled ?? observation, real.look())),
    );
  });
});

test.each([
  ['that name is taken', { name: 'planes' }],
  ['lower-case-with-hyphens', { name: 'My Own' }],
  ['the name "starts" is taken', { tensors: { starts: { per: 'decision', columns: ['a'] } } }],
  ['"units" needs `most`', { tensors: { units: { per: 'unit', columns: ['a'] } } }],
  ['no tensor is per "unit"', { tensors: { rows: { per: 'action', indexes: 'unit', columns: ['a'] } } }],
])('an observation is refused: %s', (cause, change) => {
  expect(() => registerObservation({ ...armies, name: 'wrong', ...change })).toThrow(cause);
});

test.each([
  ['must return { unit: N }', () => {}],
  ['wrote NaN in "context"', (_, { context }) => context.fill(Number.NaN) && { unit: 0 }],
  ['wrote -1 in "units"', (_, { units }) => units.fill(-1) && { unit: 1 }],
])('an observation that writes wrongly is named: %s', (cause, write) => {
  const encoding = registerObservation({
    ...armies,
    name: `wrong-${cause.length}-${cause.at(-3).charCodeAt(0)}`,
    write,
  });
  expect(() => new Env(akragas, { encoding }).reset()).toThrow(cause);
});
