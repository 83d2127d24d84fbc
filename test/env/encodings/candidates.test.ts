import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import {
  CANDIDATE_LAYOUT,
  candidates,
  createGame,
  Rng,
  resample,
  VectorEnv,
  writeCandidates,
} from '../../../env/index.ts';
import { BUILT_IN_IDS, generateScenario, loadScenario, loadScenarioSet } from '../../../scenarios/index.ts';
import { makeScenario } from '../../support/set-up.ts';

const { contextSize, rowSize, maxRows } = CANDIDATE_LAYOUT;
const CONTEXT_NAMES = Object.keys(CANDIDATE_LAYOUT.context);
const ROW_NAMES = Object.keys(CANDIDATE_LAYOUT.row);
const MARGIN = 8;
const DIRTY = 99;
const context = new Float32Array(contextSize + 2 * MARGIN);
const rows = new Float32Array((maxRows + 1) * rowSize + MARGIN);

/** Encodes into dirty buffers, and checks that nothing outside the observation is touched. */
function encode(view) {
  const end = MARGIN + view.actionCount * rowSize;
  context.fill(DIRTY);
  rows.fill(DIRTY, 0, end + rowSize);
  const count = writeCandidates(view, { context, contextAt: MARGIN, rows, rowsAt: MARGIN });
  const margins = [
    context.subarray(0, MARGIN),
    context.subarray(-MARGIN),
    rows.subarray(0, MARGIN),
    rows.subarray(end, end + rowSize),
  ];
  if (count !== view.actionCount || !margins.every((margin) => margin.every((value) => value === DIRTY)))
    throw new Error('The encoder wrote outside its observation.');
  return { context: context.slice(MARGIN, -MARGIN), rows: rows.slice(MARGIN, end) };
}

function featuresOf(game, text) {
  const view = game.look();
  const at = view.legalActions().findIndex((action) => view.describe(action) === text);
  expect(at).toBeGreaterThanOrEqual(0);
  const encoded = encode(view);
  return Object.fromEntries(ROW_NAMES.map((name, column) => [name, encoded.rows[at * rowSize + column]]));
}

/** Random play that seldom passes, so that the armies meet. */
function* positions(scenario, seed) {
  const game = createGame(scenario, { seed, log: false, askAlways: seed % 4 === 3 });
  const rng = new Rng(seed);
  while (game.toAct && game.turn <= 70) {
    yield game;
    const actions = game.legalActions();
    const [first, second] = [rng.pick(actions), rng.pick(actions)];
    game.step(Math.max(first, second) >= 113 ? Math.min(first, second) : Math.max(first, second));
  }
  yield game;
}

const same = (a, b) => a.length === b.length && a.every((value, at) => value === b[at]);

test('P14: in every battle each feature stays in bounds, varies, and leaves the view as it was', async () => {
  const { scenarios } = await loadScenarioSet(BUILT_IN_IDS, { with: ['optional'] });
  const ranges = [...CONTEXT_NAMES, ...ROW_NAMES].map((name) => ({ name, low: Infinity, high: -Infinity }));
  const note = (range, value) => {
    range.low = Math.min(range.low, value);
    range.high = Math.max(range.high, value);
  };
  const battles = [...scenarios, ...Array.from({ length: 12 }, (_, seed) => generateScenario(seed))];
  for (const [seed, scenario] of battles.entries())
    for (const game of positions(scenario, seed))
      for (const view of [game.look('south'), game.look('north')]) {
        const before = view.state.cells.slice();
        const encoded = encode(view);
        if (!same(before, view.state.cells)) throw new Error(`The encoder changed a view of ${scenario.name}.`);
        for (let at = 0; at < contextSize; at++) note(ranges[at], encoded.context[at]);
        for (let at = 0; at < encoded.rows.length; at++) note(ranges[contextSize + (at % rowSize)], encoded.rows[at]);
      }
  const { low, high } = candidates.space.rows;
  expect(ranges.filter((range) => !(range.low >= low && range.high <= high && range.low < range.high))).toEqual([]);
});

test('P11: the other hand and the dice to come change nothing', async () => {
  const rng = new Rng(1);
  let checked = 0;
  for (const id of ['akragas', 'cannae', 'zela'])
    for (const game of positions(await loadScenario(id), 1)) {
      if (!game.toAct) continue;
      const [real, other] = [game.look(), resample(game.look(), rng).look(game.toAct)].map(encode);
      if (!same(real.context, other.context) || !same(real.rows, other.rows))
        throw new Error(`A secret shows in ${id}.`);
      checked++;
    }
  expect(checked).toBeGreaterThan(500);
});

test('a position turned round gives the other side the same numbers', () => {
  const cards = ['order-heavy-troops', 'order-two-units-left', 'line-command'];
  const command = { south: 3, north: 3 };
  const [south, north] = [
    { south: 'D4 HI+leader, C4 LB', north: 'F4 MC, E6 AX', cards: { south: cards }, first: 'south' },
    { north: 'F9 HI+leader, G10 LB', south: 'D9 MC, E8 AX', cards: { north: cards }, first: 'north' },
  ].map((setUp) => createGame(makeScenario({ ...setUp, command })));
  for (let step = 0; step < 4; step++) {
    expect(encode(north.look())).toEqual(encode(south.look()));
    const [action] = south.legalActions();
    for (const game of [south, north]) game.step(action);
  }
});

test('a move and an attack carry the exact odds, terrain included', () => {
  const setUp = { south: 'D7 HI', north: 'F7 MI 1/1, F6 MI', terrain: { forest: 'F6' }, banners: { south: 1 } };
  const game = createGame(makeScenario(setUp, { south: ['order-two-units-center'] }), { askAlways: true });
  for (const action of ['card order-two-units-center', 'order D7', 'done', 'select D7']) game.step(action);
  // Five dice that each hit one time in three, at a unit with one block.
  const kill = 1 - (2 / 3) ** 5;
  expect(featuresOf(game, 'move E8')).toMatchObject({ fights: 1, contact: 0.5, kill: expect.closeTo(4 * kill) });
  expect(featuresOf(game, 'move C7')).toMatchObject({ fights: 0, contact: 0, kill: 0, approach: -0.5 });
  for (const action of ['move E7', 'done', 'select E7']) game.step(action);
  expect(featuresOf(game, 'attack F7').decisive).toBeCloseTo(2 * kill);
  // The forest allows two dice, at a unit with four blocks.
  expect(featuresOf(game, 'attack F6')).toMatchObject({ kill: 0, damage: expect.closeTo((4 * (2 / 3)) / 4) });
});

test('a VectorEnv lays out each slot as it would be encoded alone, with a row for each legal action', async () => {
  const battles = await Promise.all(['akragas', 'zama', 'baecula'].map((id) => loadScenario(id)));
  const env = new VectorEnv(battles, { count: 5, encoding: candidates, maxTurns: 12 }).reset({ seed: 1 });
  const rng = new Rng(2);
  for (let step = 0; step < 300; step++) {
    const batch = env.observations;
    const actions = Array.from(batch.counts, (count, slot) => {
      const start = batch.starts[slot];
      const alone = encode(env.view(slot));
      expect(same(batch.context.subarray(slot * contextSize, (slot + 1) * contextSize), alone.context)).toBe(true);
      expect(same(batch.rows.subarray(start * rowSize, (start + count) * rowSize), alone.rows)).toBe(true);
      expect([...batch.actions.subarray(start, start + count)]).toEqual(env.legalActions(slot));
      return batch.actions[start + rng.below(count)];
    });
    env.step(actions);
  }
});

test('the manual lists every feature at its index', () => {
  const page = readFileSync(new URL('../../../docs/candidates.md', import.meta.url), 'utf8');
  const lines = [CANDIDATE_LAYOUT.context, CANDIDATE_LAYOUT.row].flatMap((features) =>
    Object.entries(features).map(([name, meaning], index) => `| ${index} | \`${name}\` | ${meaning} |`),
  );
  expect(page.replace(/ +/g, ' ').match(/^\| \d+ \|.*$/gm)).toEqual(lines);
});
