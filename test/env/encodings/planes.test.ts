import { expect, test } from 'vitest';
import { createGame, PLANES_LAYOUT, planes, Rng, resample } from '../../../env/index.ts';
import { BUILT_IN_IDS, loadScenario } from '../../../scenarios/index.ts';
import { play } from '../../support/table.ts';

const { rows, columns, channels, scalars, size } = PLANES_LAYOUT;
const HEX_BYTES = rows * columns * channels.length;

function encoded(view) {
  const batch = planes.allocate(3);
  planes.encode(view, batch, 1);
  return { all: batch.data, data: batch.data.subarray(size, 2 * size) };
}

function cell(data, row, column) {
  const start = (row * columns + column) * channels.length;
  return Object.fromEntries(channels.map((name, at) => [name, data[start + at]]).filter(([, value]) => value));
}

test('a unit is described by what it can do, from the chair of whoever looks', async () => {
  const game = createGame(await loadScenario('zela'), { seed: 1 });
  const sixth = { hill: 1, 'blocks-sight': 1, 'full-blocks': 6, colour: 3, move: 1, 'close-dice': 5, 'back-dice': 5 };
  const more = { 'sword-rolls': 30, retreat: 1, 'presses-on': 1, 'helmet-cap': 1, banners: 1, pilum: 1 };
  // C10 for South is G4 for North.
  expect(cell(encoded(game.look('south')).data, 2, 9)).toEqual({ ...sixth, ...more, 'own-blocks': 6 });
  expect(cell(encoded(game.look('north')).data, 6, 3)).toEqual({ ...sixth, ...more, 'enemy-blocks': 6 });
  expect(cell(encoded(game.look('south')).data, 8, 5)).toEqual({ hill: 1, 'blocks-sight': 1, 'own-objective': 1 });
  expect(cell(encoded(game.look('south')).data, 1, 12)).toEqual({ impassable: 2 });
});

test('an exit shows as an objective, and a unit that is about to enter on each hex open to it', () => {
  const rules = [
    { rule: 'ambush', hexes: 'I2' },
    { rule: 'exit-hexes', units: { side: 'south' }, hexes: 'I7', banners: 2 },
  ];
  const { data } = encoded(play({ south: 'off MC', rules }, 'card leadership-any-section; ambush').look());
  expect(cell(data, 8, 6)).toEqual({ 'own-objective': 2 });
  expect(cell(data, 8, 1)).toMatchObject({ mounted: 1, move: 3, focus: 1 });
});

test('the scalars hold the hand and what is known of the other', async () => {
  const game = createGame(await loadScenario('cannae'), { seed: 1 });
  const { data } = encoded(game.look('north'));
  const scalar = (name) => data[HEX_BYTES + scalars.indexOf(name)];
  const hand = scalars
    .filter((name) => name.startsWith('hand '))
    .flatMap((name) => Array(scalar(name)).fill(name.slice(5)));
  expect(hand).toEqual(game.view('north').hand);
  const names = ['enemy-holds line-command', 'enemy-hand', 'own-banners-needed', 'enemy-banners-needed', 'draw-pile'];
  expect(names.map(scalar)).toEqual([2, 4, 12, 10, 49]);
});

const rough = {
  name: 'Rough ground',
  first: 'south',
  terrain: { marsh: ['E5', 'F5', 'F6', 'D5'], wall: ['E2'], forest: ['E9'], rampart: [{ hex: 'E10', sides: ['SW'] }] },
  south: {
    name: 'S',
    hand: 6,
    banners: 9,
    units: ['D4', 'D6', 'D7', 'D8'].map((hex) => ({ hex, type: 'HC', leader: hex })),
  },
  north: {
    name: 'N',
    hand: 6,
    banners: 9,
    units: ['E6', 'E7', 'F7', 'F8'].map((hex) => ({ hex, type: 'EL', leader: hex })),
  },
};

/** Nobody can move, so a flagged elephant must crush the two led units behind it. */
const crowded = {
  ...rough,
  north: { ...rough.north, units: ['E7', 'F6', 'F7'].map((hex) => ({ hex, type: 'EL', blocks: 9, leader: hex })) },
  rules: [{ rule: 'movement', pieces: {}, hexes: 0 }],
};

test('P11, P14: nothing hidden shows, nothing is written out of bounds, and every feature varies in some game', async () => {
  const battles = [rough, crowded, ...(await Promise.all(BUILT_IN_IDS.map((id) => loadScenario(id))))];
  const rng = new Rng(4);
  const lit = new Uint8Array(size);
  const blank = new Uint8Array(size);
  for (let seed = 0; seed < 2 * battles.length; seed++) {
    const game = createGame(battles[seed % battles.length], { seed, log: false, askAlways: true });
    for (let step = 0; game.toAct && game.turn < 70; step++) {
      const view = game.look(step % 5 === 0 ? 'south' : game.toAct);
      const { all, data } = encoded(view);
      for (let at = 0; at < size; at++) lit[at] |= data[at];
      if (step % 20 < 2) {
        expect(Buffer.compare(all, Buffer.concat([blank, data, blank]))).toBe(0);
        expect(Buffer.compare(encoded(resample(view, rng).look(view.side)).data, data)).toBe(0);
      }
      const busy = game.legalActions().filter((action) => game.describe(action) !== 'done');
      game.step(busy.length > 0 ? rng.pick(busy) : 'done');
    }
  }
  const dark = [
    ...channels.filter(
      (_, at) => !lit.some((value, place) => value && place < HEX_BYTES && place % channels.length === at),
    ),
    ...scalars.filter((_, at) => !lit[HEX_BYTES + at]),
  ];
  // Two cards never act as themselves, and one is shuffled away at once.
  // Other known cards and later counters are room for users' battles.
  const spare =
    /^(acting|to-copy) (counter-attack|first-strike)$|^enemy-holds (?!line-command)|^discarded i-am|-counter ([4-9]|1\d)$/;
  expect(dark.filter((name) => !spare.test(name))).toEqual([]);
});
